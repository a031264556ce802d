"""What happened, in order. No event carries the hole card before it is turned."""

from dataclasses import dataclass
from enum import StrEnum, auto

from bot.core.cards import Card


class EventKind(StrEnum):
    """The things that can happen in a round."""

    DEALT = auto()
    INSURED = auto()
    DECLINED = auto()
    PEEKED = auto()
    DREW = auto()
    STAYED = auto()
    DOUBLED = auto()
    SPLIT = auto()
    SURRENDERED = auto()
    BUSTED = auto()
    BLACKJACK = auto()
    REVEALED = auto()
    SETTLED = auto()


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened in a round.

    `seat` is None for the dealer. `total` is the hand's, afterwards, or 0 while it is hidden.
    """

    kind: EventKind
    seat: int | None = None
    hand: int = 0
    cards: tuple[Card, ...] = ()
    total: int = 0
    soft: bool = False
