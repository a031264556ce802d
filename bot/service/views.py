"""What a game's message shows: one type for each state. Nothing here holds a hole card, a shoe or a secret."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, ClassVar, Self

from bot.coach.odds import Position
from bot.coach.review import Verdict
from bot.core import Event, Mode, Move
from bot.core.state import RoundView
from bot.service.settings import Settings
from bot.service.table_style import USUAL_STYLE, TableStyle
from bot.store import Lock
from bot.store.rounds import Idle, Shuffle
from bot.store.tournaments import Kind

# Nothing comes after a closed table.
LAST_REVISION = 2**62
# How many entrants a sign-up has room to name.
ENTRANTS_NAMED = 15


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
    """A round as its players see it. `step` counts decisions. `story` is what the latest change brought about."""

    id: int
    step: int
    round: RoundView
    players: tuple[Player, ...]
    moves: tuple[Move, ...]
    story: tuple[Event, ...]
    events: tuple[Event, ...] = ()  # All of the round's so far.
    seeded: bool = False  # The player gave a seed, and so wants to see the hashes.
    commitment: str
    shoe: ShoeState | None = None
    badges: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # Those that it earned, by seat.
    style: TableStyle = USUAL_STYLE  # The first seat's, for a hand that is played alone.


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
class _View:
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
class _TimedView(_View):
    """A view whose clock starts once it has been shown."""

    clock: Clock

    @property
    def is_live(self) -> bool:
        return True

    def with_clock_started(self, now: float) -> Self | None:
        if self.clock.deadline is not None:
            return None
        return replace(self, clock=Clock(self.clock.seconds, self.clock.ends(now)))


@dataclass(frozen=True, slots=True, kw_only=True)
class SoloHandView(_TimedView):
    """A solo hand that waits for its player."""

    is_own = True

    play: Play

    @property
    def is_urgent(self) -> bool:
        return self.clock.deadline is None


@dataclass(frozen=True, slots=True, kw_only=True)
class SoloResultView(_View):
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
class PracticeView(_View):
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


@dataclass(frozen=True, slots=True, kw_only=True)
class _OpenTableView(_TimedView):
    """A shared table that is open."""

    table: int
    lobby: int
    joined: tuple[Player, ...] = ()  # Their bets are down for the next deal.
    can_join: bool = True
    returned: tuple[Player, ...] = ()  # Their bets were outside new limits, and went back.


@dataclass(frozen=True, slots=True, kw_only=True)
class TableRoundView(_OpenTableView):
    """A table while a round is played."""

    play: Play


@dataclass(frozen=True, slots=True, kw_only=True)
class LobbyView(_OpenTableView):
    """A table between rounds: who has joined the next, and the last result."""

    last: Play | None
    last_set_aside: bool = False
    awaited: tuple[str, ...] = ()  # They have a seat, and have yet to join.
    host: str = ""  # Who may deal the first round.
    shuffle: Shuffle | None = None  # Why a lasting shoe would be shuffled for these bets.


@dataclass(frozen=True, slots=True, kw_only=True)
class ClosedTableView(_View):
    """A table that has closed, with its last result."""

    last: Play | None
    new_season: bool = False


@dataclass(frozen=True, slots=True)
class Contender:
    """A row of a tournament's standings. `stack_tenths` includes what is staked."""

    name: str
    place: int | None
    stack_tenths: int
    hands_left: int
    prize_tenths: int = 0
    disqualified: bool = False


@dataclass(frozen=True, slots=True)
class Rival:
    """The best of the other entrants, and how far ahead they are. It is negative if they are behind."""

    name: str
    lead_tenths: int


class Stage(Enum):
    """How far a tournament has got."""

    SIGN_UP = auto()
    PLAY = auto()
    OVER = auto()
    CALLED_OFF = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class TournamentView(_View):
    """A tournament's public message. `contenders` are those with a place, in its order and then in that of entry."""

    changes_often = True

    id: int
    stage: Stage
    hands: int
    minutes: int
    buy_in: int
    pool_tenths: int
    opener: str | None  # None once they have withdrawn, when any entrant may start it.
    clock: Clock
    contenders: tuple[Contender, ...]
    takes_latecomers: bool = False
    cut_short: bool = False  # Only absent entrants are left, so the clock has been brought forward.
    awaits_game_night: bool = False  # It is a sign-up that only its clock or an admin can end.

    @property
    def is_live(self) -> bool:
        return self.stage in (Stage.SIGN_UP, Stage.PLAY)

    @property
    def is_urgent(self) -> bool:
        return True


@dataclass(frozen=True, slots=True, kw_only=True)
class EntrantView(_View):
    """An entrant's private game. `play` is the latest hand, and `offer` is for the next, while one can be dealt."""

    is_own = True

    tournament: int
    account: int
    stage: Stage
    hands: int
    played: int
    entrants: int
    buy_in: int
    clock: Clock
    own: Contender
    play: Play | None
    offer: Offer | None
    rival: Rival | None = None
    cut_short: bool = False
    kind: Kind = Kind.TOURNAMENT
    week: int = 0  # A cup's.
    badges: tuple[str, ...] = ()  # Those that their place earned.

    @property
    def is_live(self) -> bool:
        return self.stage in (Stage.SIGN_UP, Stage.PLAY)

    @property
    def is_urgent(self) -> bool:
        return False


class DuelStage(Enum):
    """How far a duel has got."""

    CHALLENGE = auto()
    PLAY = auto()
    OVER = auto()
    DECLINED = auto()
    LAPSED = auto()  # The challenge ran out, or was taken back.
    NO_RESULT = auto()


@dataclass(frozen=True, slots=True)
class Duellist:
    """One side of a duel. `stack_tenths` includes what is staked. `duels_won` is against the other, once it is over."""

    name: str
    stack_tenths: int
    duels_won: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class DuelView(_TimedView):
    """A duel's message. The challenger comes first in `duellists`, which is empty if it ended unaccepted."""

    id: int
    stage: DuelStage
    duellists: tuple[Duellist, ...]
    played: int  # Rounds that have ended.
    play: Play | None

    @property
    def is_live(self) -> bool:
        return self.stage in (DuelStage.CHALLENGE, DuelStage.PLAY)

    @property
    def leader(self) -> Duellist | None:
        first, second = sorted(self.duellists, key=lambda each: -each.stack_tenths)
        return first if first.stack_tenths > second.stack_tenths else None

    @property
    def hand_number(self) -> int:
        """That of the round on show."""
        return self.played + bool(self.play and not self.play.round.finished)


View = (
    DuelView
    | SoloHandView
    | SoloResultView
    | PracticeView
    | TableRoundView
    | LobbyView
    | ClosedTableView
    | TournamentView
    | EntrantView
)


def play_of(view: View) -> Play | None:
    """The round that a view shows, whether it is in play or the last result."""
    play: Play | None = getattr(view, "play", None) or getattr(view, "last", None)
    return play


def with_play(view: View, play: Play) -> View:
    """The view with this in place of the round that it shows."""
    change: dict[str, Any] = {"play" if hasattr(view, "play") else "last": play}
    return replace(view, **change)
