"""The message for basic strategy: a picture, or the same chart as text."""

from bot.coach.chart import Chart, chart
from bot.core import Mode, Rules
from bot.present import markup, strategy_rows
from bot.present.art.strategy import strategy_png
from bot.present.house_rules import edge_words, rule_words
from bot.present.language import Language
from bot.present.page import Page, Picture, paragraphs

_LONGEST_ALT = 1_024


def chart_message(rules: Rules, as_text: bool, language: Language) -> tuple[Page, Picture | None]:
    """Slow the first time: give it to the coach."""
    say, found = language.say, chart(rules)
    intro = [" ".join(words.sentence for words in rule_words(rules, language).values())]
    footer = say(
        "With perfect play, the house edge is {edge}. Never take insurance.",
        edge=edge_words(Mode.CASINO, rules, language),
    )
    if not as_text:
        return Page(say("Basic strategy"), paragraphs(intro), footer), _picture(found, language)
    grid = ["```", *strategy_rows.text_lines(found, language), "```"]
    return Page(say("Basic strategy"), paragraphs(intro, grid), footer), None


def _picture(found: Chart, language: Language) -> Picture:
    parts = [language.say("Each row gives the moves against 2 to 10 and then an ace."), _key(found, language)]
    for section in strategy_rows.sections(found, language):
        parts.append(f"{section.title}: " + "; ".join(f"{row.label} {' '.join(row.codes)}" for row in section.rows))
    alt = "\n".join(parts)
    if markup.length(alt) > _LONGEST_ALT:
        alt = language.say("A basic strategy chart. Press Show as text to read it.")
    return Picture(strategy_png(found, language.drawn), alt)


def _key(found: Chart, language: Language) -> str:
    return " · ".join(f"{code}: {words}" for code, words in strategy_rows.key(found, language).items())
