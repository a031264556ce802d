"""The three games and the house rules, as data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

from bot.core.cards import DECK, NUMBER_CARDS, Card
from bot.core.errors import InputError, quoted

MAX_SEATS = 7
MAX_HANDS = 4
LIMITS = range(2, 21)
IDLE_LIMIT = 11

_Named = TypeVar("_Named", bound=StrEnum)


class Mode(StrEnum):
    CASINO = "casino"
    ENDLESS = "endless"
    SIMPLE = "simple"

    @property
    def deck(self) -> tuple[Card, ...]:
        return NUMBER_CARDS if self is Mode.SIMPLE else DECK

    def card(self, text: object) -> Card:
        """Read a card, and refuse one that belongs to another game."""
        card = Card.parse(text)
        if bool(card.suit) == (self is Mode.SIMPLE):
            wanted = "numbers from 2 to 11" if card.suit else "a rank and a suit, like AS or 10H"
            raise InputError(f"{quoted(text)} is not a card in {self}, where cards are {wanted}.")
        return card


class Move(StrEnum):
    HIT = "hit"
    STAY = "stay"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


INSURANCE_MOVES = (Move.INSURE, Move.DECLINE)
RAISING_MOVES = (Move.DOUBLE, Move.SPLIT, Move.INSURE)


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    WIN = "win"
    TIE = "tie"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"

    @property
    def point(self) -> int:
        """1 for the player, -1 for the dealer, 0 for a tie."""
        return 1 if self in (Outcome.BLACKJACK, Outcome.WIN) else 0 if self is Outcome.TIE else -1


@dataclass(frozen=True, slots=True)
class Rules:
    """House rules. They matter in `casino` alone."""

    decks: int = 6
    dealer_hits_soft_17: bool = False
    blackjack_pays: str = "3:2"
    double_after_split: bool = True
    surrender: bool = True

    def __post_init__(self) -> None:
        if type(self.decks) is not int or not 1 <= self.decks <= 8:
            raise InputError(f"decks must be a whole number from 1 to 8, not {quoted(self.decks)}.")
        if self.blackjack_pays not in ("3:2", "6:5"):
            raise InputError(f'blackjack_pays must be "3:2" or "6:5", not {quoted(self.blackjack_pays)}.')
        for name in ("dealer_hits_soft_17", "double_after_split", "surrender"):
            if not isinstance(value := getattr(self, name), bool):
                raise InputError(f"{name} must be true or false, not {quoted(value)}.")

    @staticmethod
    def from_json(given: object) -> Rules:
        """Read a record's `rules`. Missing keys take their defaults."""
        if given is None:
            return Rules()
        if not isinstance(given, Mapping):
            raise InputError('rules must be an object, like {"decks": 6}.')
        known = Rules.__match_args__
        if unknown := [key for key in given if key not in known]:
            raise InputError(f"{quoted(unknown[0])} is not a house rule. The rules are {', '.join(known)}.")
        return Rules(**{key: whole(value) for key, value in given.items()})

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__match_args__}

    @property
    def blackjack_tenths(self) -> int:
        """What a blackjack wins for each chip bet."""
        return 15 if self.blackjack_pays == "3:2" else 12


def whole(value: Any) -> Any:
    """Some programs write 6 as 6.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def parse_name(kind: type[_Named], text: object) -> _Named:
    """Read a mode or a move, in any letter case."""
    try:
        return kind(text.strip().lower() if isinstance(text, str) else "")
    except ValueError:
        raise InputError(f"{quoted(text)} is not a {kind.__name__.lower()}. Use one of: {', '.join(kind)}.") from None


def parse_limit(given: int | str) -> int:
    text = str(given).strip()
    if not (text.isascii() and text.isdigit() and len(text) < 4 and int(text) in LIMITS):
        raise InputError("A limit is a whole number from 2 to 20. The hand hits while its total is that or under.")
    return int(text)
