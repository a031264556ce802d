"""The most valuable Hi-Lo indexes as short rows. The picture and the text both start from this, so they agree."""

from typing import NamedTuple

from bot.coach.cells import HandKind, rank_name
from bot.coach.indexes import Index, Indexes, hand_name
from bot.core import Move
from bot.present import terms
from bot.present.language import Language

_ORDER = (Move.INSURE, Move.STAY, Move.HIT, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)


class IndexRow(NamedTuple):
    """One index, in words.

    Leave the chart for `move` when the true count meets `when`, which is like "≥ +3" or "< -1".
    """

    hand: str
    move: Move
    when: str


def index_rows(found: Indexes, language: Language) -> list[IndexRow]:
    """Insurance first, and then by move and by hand."""
    return [_row(index, language) for index in sorted((found.insurance, *found.most_valuable), key=_place)]


def _place(index: Index) -> tuple[int, ...]:
    cell = index.cell
    return _ORDER.index(index.departure), *((list(HandKind).index(cell.kind), cell.total, cell.up) if cell else ())


def _row(index: Index, language: Language) -> IndexRow:
    cell, count = index.cell, terms.signed_count(index.count)
    if cell:
        hand = language.say("{total} vs {dealer}", total=hand_name(cell), dealer=rank_name(cell.up))
    else:
        hand = language.say("Dealer A")
    return IndexRow(hand, index.departure, f"{'≥' if index.departure is index.at_or_above else '<'} {count}")
