"""The state of a round between moves, and the part of it that players may see."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum

from bot.core.cards import Card, count
from bot.core.chips import in_tenths
from bot.core.events import Event
from bot.core.house_rules import Rules
from bot.core.rules import INSURANCE_COST_TENTHS, Mode, Move, Outcome
from bot.core.shoe import Shoe


class Phase(StrEnum):
    """How far a round has got."""

    INSURANCE = "insurance"
    PLAYING = "playing"
    FINISHED = "finished"


@dataclass(frozen=True, slots=True)
class Hand:
    """One hand of a seat: its cards, its bet and, once it is settled, its result."""

    cards: tuple[Card, ...]
    bet: int
    total: int
    soft: bool
    outcome: Outcome | None = None
    net_tenths: int = 0


@dataclass(frozen=True, slots=True)
class Seat:
    """One player's bet and hands. `insured` is None until the seat has been asked and has answered."""

    bet: int
    hands: tuple[Hand, ...]
    insured: bool | None = None
    insurance_net_tenths: int = 0

    @property
    def insurance_tenths(self) -> int:
        return self.bet * INSURANCE_COST_TENTHS if self.insured else 0

    @property
    def staked_tenths(self) -> int:
        return in_tenths(sum(hand.bet for hand in self.hands)) + self.insurance_tenths

    @property
    def net_tenths(self) -> int:
        return sum(hand.net_tenths for hand in self.hands) + self.insurance_net_tenths

    @property
    def score(self) -> tuple[int, int, int]:
        """Hands won, lost and tied."""
        points = [hand.outcome.point for hand in self.hands if hand.outcome]
        return points.count(1), points.count(-1), points.count(0)


@dataclass(frozen=True, slots=True)
class RoundView:
    """A round without its shoe, and without the hole card until that is turned."""

    mode: Mode
    rules: Rules
    phase: Phase
    seats: tuple[Seat, ...]
    waiting: tuple[int, ...]
    hand: int
    dealer: tuple[Card, ...]
    dealer_total: int | None

    @property
    def finished(self) -> bool:
        return self.phase is Phase.FINISHED

    @property
    def dealer_blackjack(self) -> bool:
        return self.mode.game.has_blackjack and self.dealer_total == 21 and len(self.dealer) == 2


@dataclass(frozen=True, slots=True)
class Round:
    """The whole state of a round, which never changes in place.

    `waiting` holds the seats that may move: several during insurance, then one, playing its `hand`.
    """

    mode: Mode
    rules: Rules
    phase: Phase
    seats: tuple[Seat, ...]
    waiting: tuple[int, ...]
    hand: int
    plays: tuple[Move, ...]
    events: tuple[Event, ...]
    dealer: tuple[Card, ...] = field(repr=False)
    cards: tuple[Card, ...] = field(repr=False)
    shoe: Shoe = field(repr=False, compare=False)

    @property
    def finished(self) -> bool:
        return self.phase is Phase.FINISHED

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every decision so far, with insurance in seat order whoever answered first."""
        answers = (Move.INSURE if seat.insured else Move.DECLINE for seat in self.seats if seat.insured is not None)
        return (*answers, *self.plays)

    def view(self) -> RoundView:
        shown = self.dealer if self.finished else self.dealer[:1]
        total = count(shown, soft_aces=self.mode.game.soft_aces)[0] if self.finished else None
        return RoundView(self.mode, self.rules, self.phase, self.seats, self.waiting, self.hand, shown, total)
