"""What the views of every game are made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from bot.core import Event, Mode, Move
from bot.core.state import RoundView
from bot.service.settings import Settings
from bot.service.table_style import USUAL_STYLE, TableStyle
from bot.store import Lock
from bot.store.rounds import Idle, Shuffle

# The revision of a table, duel or tournament that is over: no later view can replace it.
LAST_REVISION = 2**62


@dataclass(frozen=True, slots=True)
class Player:
    """One seat's player.

    `name` is raw, and empty for someone who has been forgotten. `score` is all-time wins, losses and ties.
    """

    name: str
    bet: int
    chips_tenths: int
    score: tuple[int, int, int]
    limit: int | None = None
    idle: Idle = Idle.NO


@dataclass(frozen=True, slots=True, kw_only=True)
class ShoeState:
    """A lasting shoe, in cards. It is shuffled once no more than `cut` are left."""

    left: int
    size: int
    cut: int
    shuffle: Shuffle | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Play:
    """A round as its players see it. `step` counts decisions."""

    id: int
    step: int
    round: RoundView
    players: tuple[Player, ...]
    moves: tuple[Move, ...]
    events: tuple[Event, ...]  # All of the round's so far.
    story_start: int = 0
    seeded: bool = False  # The player gave a seed, and so wants to see the hashes.
    commitment: str
    shoe: ShoeState | None = None
    badges: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # Those that it earned, by seat.
    style: TableStyle = USUAL_STYLE  # The first seat's, for a hand that is played alone.

    @property
    def story(self) -> tuple[Event, ...]:
        """The events that the latest change brought about."""
        return self.events[self.story_start :]


@dataclass(frozen=True, slots=True)
class Clock:
    """A turn's time limit. There is no `deadline` until the turn has been shown."""

    seconds: int
    deadline: float | None

    def ends(self, now: float) -> float:
        return now + self.seconds if self.deadline is None else self.deadline


@dataclass(frozen=True, slots=True)
class Address:
    """Where a view is drawn, and the session that wants to know that it was."""

    channel: int
    lock: Lock
    session: int | None = None
    message: int | None = None
    private: bool = False
    can_embed: bool | None = None
    shard: int = 0  # Whose process draws it, if it is in none of the bot's servers.
    language: str = "en"


@dataclass(frozen=True, slots=True, kw_only=True)
class Offer:
    """The next bet on offer: what Deal stakes, and the steps up and down.

    `daily_at` is when the daily chips can next be had.
    """

    bet: int
    limit: int | None
    less: int | None
    more: int | None
    shuffle: Shuffle | None = None  # Why a lasting shoe will be shuffled before this bet is dealt.
    daily_now: bool = False
    daily_at: float | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class BaseView:
    """One state of a game's message. On that message, it never replaces a view with a higher `revision`."""

    is_own: ClassVar[bool] = False  # It is one player's: it can be in their language, and on several messages.
    changes_often: ClassVar[bool] = False  # Its edits are spaced out, so that one shows many changes.

    address: Address
    revision: int
    settings: Settings
    mode: Mode
    private: bool = False  # It is never drawn on a public message, whichever was pressed.

    @property
    def is_live(self) -> bool:
        """Whether its message can still change without a press."""
        return False

    @property
    def is_urgent(self) -> bool:
        """Whether somebody is waiting to see it."""
        return self.is_live

    def with_clock_started(self, now: float) -> Self | None:
        """The same with its deadline fixed, if showing it is what starts its clock."""
        return None


@dataclass(frozen=True, slots=True, kw_only=True)
class TimedView(BaseView):
    """A view whose clock starts once it has been shown."""

    clock: Clock

    @property
    def is_live(self) -> bool:
        return True

    def with_clock_started(self, now: float) -> Self | None:
        if self.clock.deadline is not None:
            return None
        return replace(self, clock=Clock(self.clock.seconds, self.clock.ends(now)))
