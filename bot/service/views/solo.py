"""The views of a hand that is played alone: for chips, or for practice."""

from dataclasses import dataclass

from bot.coach.odds import Position
from bot.coach.review import Verdict
from bot.service.table_style import USUAL_STYLE, TableStyle
from bot.service.views.common import BaseView, Offer, Play, TimedView


@dataclass(frozen=True, slots=True, kw_only=True)
class SoloHandView(TimedView):
    """A solo hand that waits for its player."""

    is_own = True

    play: Play

    @property
    def is_urgent(self) -> bool:
        return self.clock.deadline is None


@dataclass(frozen=True, slots=True, kw_only=True)
class SoloResultView(BaseView):
    """A finished solo hand, and the offer of the next."""

    is_own = True

    play: Play
    offer: Offer
    next_commitment: str | None = None  # For a player who gave a seed.


@dataclass(frozen=True, slots=True)
class CountCheck:
    """The running count as a player gave it, and as it is."""

    given: int
    running: int


@dataclass(frozen=True, slots=True, kw_only=True)
class PracticeView(BaseView):
    """A practice table, with its player's own rules in `settings`. There is an `offer` unless a hand is open."""

    is_own = True

    serial: int
    name: str
    depth: int
    stack_tenths: int
    can_refill: bool
    right: int
    decisions: int
    play: Play | None
    offer: Offer | None
    open_decision: tuple[Position, bool] | None  # For the coach, with whether the player is too short to raise.
    count_choices: tuple[int, ...]  # While it asks for the count.
    verdict: Verdict | None = None  # On the move that was just made.
    count_check: CountCheck | None = None
    style: TableStyle = USUAL_STYLE  # For the table before the first deal.
