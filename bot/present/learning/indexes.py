"""The message for Hi-Lo indexes: a picture, or the same rows as text."""

from itertools import groupby

from bot.coach.indexes import Indexes
from bot.present import terms
from bot.present.art.indexes import indexes_png
from bot.present.house_rules import key_rules_line
from bot.present.index_rows import index_rows
from bot.present.language import Language
from bot.present.page import Page, Picture, paragraphs, sentences


def indexes_message(found: Indexes, as_text: bool, language: Language) -> tuple[Page, Picture | None]:
    say, rows = language.say, index_rows(found, language)
    title, intro = say("Hi-Lo indexes"), say("Counting cards? These plays change with the true count.")
    notes = [
        say("Round the count down."),
        *([say("Surrender comes before Stay.")] if found.rules.offers_surrender else []),
    ]
    groups = {
        terms.move(move, language): [f"{row.hand} `{row.when}`" for row in listed]
        for move, listed in groupby(rows, lambda row: row.move)
    }
    if as_text:
        blocks = [[f"**{move}**", _in_pairs(lines)] for move, lines in groups.items()]
        return Page(title, paragraphs([sentences(intro, *notes)], *blocks), key_rules_line(found.rules, language)), None
    alt = "\n".join(f"{move}: {'; '.join(lines)}" for move, lines in groups.items()).replace("`", "")
    return Page(title, intro, sentences(*notes)), Picture(indexes_png(found, language.drawn), alt)


def _in_pairs(entries: list[str]) -> str:
    """Two to a line, which a phone has room for."""
    return "\n".join(" · ".join(entries[start : start + 2]) for start in range(0, len(entries), 2))
