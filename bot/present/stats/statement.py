"""A player's statement: their chips, the sources that add up to them, and the latest changes."""

from bot.present import markup, terms
from bot.present.chip_sources import source_lines, source_names
from bot.present.language import Language
from bot.present.page import Page, paragraphs
from bot.service.stats.statement import Statement
from bot.store.chip_entries import HANDS, Entry


def statement_page(statement: Statement, language: Language) -> Page:
    say, staked = language.say, statement.staked_tenths
    sources = source_lines(statement.tenths_by_source, language)
    if staked:
        sources.append(f"- {say('In play')} {language.chips(-staked, signed=True)}")
    balance = f"**{terms.chips(statement.chips_tenths, statement.settings, language)}**"
    latest = [_entry_line(entry, language) for entry in statement.latest]
    title = say("{name}'s chips", name=markup.safe(statement.name)) if statement.name else say("Chips")
    return Page(title, paragraphs([balance, *sources], [f"**{say('Latest')}**", *latest] if latest else []))


def _entry_line(entry: Entry, language: Language) -> str:
    names = source_names(language) | {HANDS: language.say("A hand"), "prize": language.say("A tournament")}
    return f"- {names[entry.source]} {language.chips(entry.tenths, signed=True)} · {markup.when(entry.at)}"
