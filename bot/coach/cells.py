"""A place on a strategy chart: a hard total, a soft total or a pair, against an up card."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto

from bot.coach.odds import Position
from bot.core import Card, InputError
from bot.core.cards import count
from bot.core.errors import quoted

ACE = 11
UP_CARDS = range(2, ACE + 1)


class HandKind(StrEnum):
    """The three sections of a strategy chart."""

    HARD = auto()
    SOFT = auto()
    PAIR = auto()


# Hard 4 and soft 12 are always pairs, and a 21 stays by itself.
ROWS = {HandKind.HARD: range(5, 21), HandKind.SOFT: range(13, 21), HandKind.PAIR: range(2, ACE + 1)}


@dataclass(frozen=True, slots=True)
class Cell:
    """One square of a strategy chart.

    For a pair, `total` is the value of one of its cards. There and in `up`, an ace is 11.
    """

    kind: HandKind
    total: int
    up: int

    @staticmethod
    def of(position: Position) -> Cell | None:
        """A position's cell. None for insurance, for 21 and for the games that have no chart."""
        if position.insurance or not position.mode.game.finite_shoe:
            return None
        cards, up = position.cards, _value(position.up)
        if len(cards) == 2 and cards[0].points == cards[1].points:
            return Cell(HandKind.PAIR, _value(cards[0]), up)
        total, soft = count(cards, soft_aces=True)
        return Cell(HandKind.SOFT if soft else HandKind.HARD, total, up) if total < 21 else None

    @staticmethod
    def parse(text: str) -> Cell:
        """Read what `str` gives."""
        if text not in _BY_NAME:
            raise InputError(f"{quoted(text)} is not a cell of the chart, like hard:16:10.")
        return _BY_NAME[text]

    @property
    def is_on_chart(self) -> bool:
        return self.total in ROWS[self.kind]

    def __str__(self) -> str:
        return f"{self.kind}:{self.total}:{self.up}"


CELLS = tuple(Cell(kind, total, up) for kind, totals in ROWS.items() for total in totals for up in UP_CARDS)
_BY_NAME = {str(cell): cell for cell in CELLS}


def rank_name(value: int) -> str:
    """A card's value as the cards print it, in any language: A, or the number."""
    return "A" if value == ACE else str(value)


def _value(card: Card) -> int:
    return ACE if card.rank == "A" else card.points
