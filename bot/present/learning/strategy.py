"""The message for basic strategy: a picture, or the same chart as text."""

from bot.coach.chart import Chart, chart
from bot.core import Mode, Rules
from bot.present import markup, strategy_rows
from bot.present.art.strategy import strategy_png
from bot.present.house_rules import edge_words, key_rules_line, preset_name
from bot.present.language import Language
from bot.present.page import LONGEST_ALT, Page, Picture, paragraphs


def chart_message(rules: Rules, as_text: bool, language: Language) -> tuple[Page, Picture | None]:
    """The chart's page and picture. Slow the first time: give it to a worker."""
    say, found, name = language.say, chart(rules), preset_name(rules, language)
    title = say("Basic strategy: {rules}", rules=name) if name and rules != Rules() else say("Basic strategy")
    footer = say("Never take insurance. House edge: {edge}", edge=edge_words(Mode.CASINO, rules, language))
    if not as_text:
        return Page(title, "", footer), _picture(found, language)
    grid = ["```", *strategy_rows.narrow_lines(found, language), "```"]
    key = " · ".join(
        f"**{code}**\u00a0{words}" for code, words in strategy_rows.key(found, language, narrow=True).items()
    )
    return Page(title, paragraphs([*grid, key]), f"{key_rules_line(rules, language)} · {footer}"), None


def _picture(found: Chart, language: Language) -> Picture:
    parts = [language.say("Each row gives the moves against 2 to 10 and then an ace."), _key(found, language)]
    for section in strategy_rows.sections(found, language):
        parts.append(f"{section.title}: " + "; ".join(f"{row.label} {' '.join(row.codes)}" for row in section.rows))
    alt = "\n".join(parts)
    if markup.length(alt) > LONGEST_ALT:
        alt = language.say("A basic strategy chart. Press Show as text to read it.")
    return Picture(strategy_png(found, language.drawn), alt)


def _key(found: Chart, language: Language) -> str:
    return " · ".join(f"{code}: {words}" for code, words in strategy_rows.key(found, language).items())
