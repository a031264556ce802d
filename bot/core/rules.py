"""The three games as data, with their moves and outcomes."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from bot.core.cards import DECK, NUMBER_CARDS, Card
from bot.core.chips import plain_digits
from bot.core.errors import InputError, quoted

MAX_SEATS = 7
MAX_HANDS = 4
DEALER_STAYS_ON = 17
LIMITS = range(2, 21)
IDLE_LIMIT = 11

# For each chip bet.
INSURANCE_COST_TENTHS = 5
SURRENDER_COST_TENTHS = 5
INSURANCE_PAYS = 2

_Named = TypeVar("_Named", bound=StrEnum)


class Move(StrEnum):
    """What a player can do with a hand, or answer to an offer of insurance."""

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
    """How a hand ended."""

    BLACKJACK = "blackjack"
    WIN = "win"
    TIE = "tie"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"

    @property
    def point(self) -> int:
        """1 for the player, -1 for the dealer, 0 for a tie."""
        if self is Outcome.TIE:
            return 0
        return 1 if self in (Outcome.BLACKJACK, Outcome.WIN) else -1


@dataclass(frozen=True, slots=True)
class Game:
    """All that differs between the games. With no `finite_shoe`, every draw is from the whole deck."""

    deck: tuple[Card, ...]
    moves: tuple[Move, ...] = (Move.HIT, Move.STAY)
    finite_shoe: bool = False
    soft_aces: bool = False
    has_blackjack: bool = False
    equal_totals: Outcome = Outcome.TIE
    asks_limit: bool = False

    @property
    def has_suits(self) -> bool:
        return bool(self.deck[0].suit)


class Mode(StrEnum):
    """The name of one of the three games."""

    CASINO = "casino"
    ENDLESS = "endless"
    SIMPLE = "simple"

    @property
    def game(self) -> Game:
        return _GAMES[self]

    @property
    def deck(self) -> tuple[Card, ...]:
        return self.game.deck

    def card(self, text: object) -> Card:
        """Read a card, and refuse one that belongs to another game."""
        card = Card.parse(text)
        if bool(card.suit) != self.game.has_suits:
            wanted = "numbers from 2 to 11" if card.suit else "a rank and a suit, like AS or 10H"
            raise InputError(f"{quoted(text)} is not a card in {self}, where cards are {wanted}.")
        return card


_GAMES = {
    Mode.CASINO: Game(DECK, moves=tuple(Move), finite_shoe=True, soft_aces=True, has_blackjack=True),
    Mode.ENDLESS: Game(DECK, asks_limit=True),
    Mode.SIMPLE: Game(NUMBER_CARDS, equal_totals=Outcome.LOSE),
}


def parse_name(kind: type[_Named], text: object) -> _Named:
    """Read a mode or a move, in any letter case."""
    try:
        return kind(text.strip().lower() if isinstance(text, str) else "")
    except ValueError:
        raise InputError(f"{quoted(text)} is not a {kind.__name__.lower()}. Use one of: {', '.join(kind)}.") from None


class BadLimit(InputError):
    """A limit for automatic play that is out of range, or is no number."""

    def __init__(self) -> None:
        super().__init__("A limit is a whole number from 2 to 20. The hand hits while its total is that or under.")


def parse_limit(given: int | str) -> int:
    text = plain_digits(str(given)).strip()
    if not (text.isascii() and text.isdigit() and len(text) < 4 and int(text) in LIMITS):
        raise BadLimit
    return int(text)
