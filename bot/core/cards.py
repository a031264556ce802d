"""Cards and their notation."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.errors import InputError, quoted

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_SUIT_NAMES = {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}
RANK_WORDS = ["Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King"]
_POINTS = {"A": 1, "J": 10, "Q": 10, "K": 10} | {str(number): number for number in range(2, 12)}


@dataclass(frozen=True, slots=True)
class Card:
    """A playing card, or with no suit a number card of `simple`."""

    rank: str
    suit: str = ""

    @staticmethod
    def parse(text: object) -> Card:
        """Read `10H`, `k♠` or, for `simple`, `7`."""
        card = _BY_NAME.get(str(text).strip().upper()) if isinstance(text, str | int) else None
        if card is None:
            raise InputError(f"{quoted(text)} is not a card. Write rank then suit, like AS or 10H; in simple, 2 to 11.")
        return card

    @property
    def points(self) -> int:
        """The card's worth, with an ace as 1."""
        return _POINTS[self.rank]

    @property
    def symbol(self) -> str:
        return self.rank + SYMBOLS.get(self.suit, "")

    @property
    def words(self) -> str:
        return f"{RANK_WORDS[RANKS.index(self.rank)]} of {_SUIT_NAMES[self.suit]}" if self.suit else self.rank

    def __str__(self) -> str:
        return self.rank + self.suit


# The order of these two is part of the published draw (docs/fairness.md).
DECK = tuple(Card(rank, suit) for suit in SYMBOLS for rank in RANKS)
NUMBER_CARDS = tuple(Card(str(number)) for number in range(2, 12))
PLACE_IN_DECK = {card: place for place, card in enumerate(DECK)}
ONE_OF_EACH_VALUE = DECK[:10]
_BY_NAME = {name: card for card in DECK + NUMBER_CARDS for name in (str(card), card.symbol)}


def parse_cards(text: str) -> tuple[Card, ...]:
    """Cards with spaces between them, like `AS 10H`."""
    return tuple(map(Card.parse, text.split()))


def shoe_counts(decks: int) -> dict[int, int]:
    """How many cards of each value a fresh shoe holds, from aces (1) up."""
    return {points: decks * (16 if points == 10 else 4) for points in range(1, 11)}


def count(cards: Iterable[Card], *, soft_aces: bool) -> tuple[int, bool]:
    """A hand's total, and whether an ace in it counts as 11."""
    points = [_POINTS[card.rank] for card in cards]
    total = sum(points)
    if soft_aces and total <= 11 and 1 in points:
        return total + 10, True
    return total, False
