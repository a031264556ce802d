"""The felt and the card back that a player's own hands are drawn with. Badges unlock all but the usual ones."""

from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple


class Felt(StrEnum):
    """The colour of the table."""

    GREEN = auto()
    OCEAN = auto()
    WINE = auto()
    VIOLET = auto()


class CardBack(StrEnum):
    """The design on the dealer's hidden card."""

    RUBY = auto()
    SAPPHIRE = auto()
    EMERALD = auto()
    ONYX = auto()


class TableStyle(NamedTuple):
    """One player's choice of both."""

    felt: Felt = Felt.GREEN
    card_back: CardBack = CardBack.RUBY


USUAL_STYLE = TableStyle()


@cache
def stored_style(felt: str, card_back: str) -> TableStyle:
    """From an account's columns."""
    return TableStyle(Felt(felt), CardBack(card_back))
