"""What a game's message shows: one type for each state. Nothing here holds a hole card, a shoe or a secret."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.core import Event, Mode, Move
from bot.core.state import RoundView
from bot.service.settings import Settings
from bot.store import Lock
from bot.store.rounds import Idle, Shuffle

# Nothing comes after a closed table.
LAST_REVISION = 2**62
# How many entrants a sign-up has room to name.
ENTRANTS_NAMED = 25


@dataclass(frozen=True, slots=True)
class Player:
    """`name` is raw, and empty for someone who has been forgotten. `score` is all-time wins, losses and ties."""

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


@dataclass(frozen=True, slots=True)
class Clock:
    """There is no `deadline` until the turn has been shown."""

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
    language: str = "en"


@dataclass(frozen=True, slots=True, kw_only=True)
class Offer:
    """What Deal stakes, and the steps from there. `daily_at` is when the daily chips can next be had."""

    bet: int
    limit: int | None
    less: int | None
    more: int | None
    shuffle: Shuffle | None = None  # Why a lasting shoe will be shuffled before this bet is dealt.
    daily_now: bool = False
    daily_at: float | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class _View:
    """On one message, a view never replaces one with a higher `revision`."""

    address: Address
    revision: int
    settings: Settings
    mode: Mode
    private: bool = False  # It is never drawn on a public message, whichever was pressed.


@dataclass(frozen=True, slots=True, kw_only=True)
class SoloHandView(_View):
    play: Play
    clock: Clock


@dataclass(frozen=True, slots=True, kw_only=True)
class SoloResultView(_View):
    play: Play
    offer: Offer
    next_commitment: str | None = None  # For a player who gave a seed.


@dataclass(frozen=True, slots=True, kw_only=True)
class _OpenTableView(_View):
    """`returned` had a bet outside new limits."""

    table: int
    lobby: int
    clock: Clock
    returned: tuple[Player, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class TableRoundView(_OpenTableView):
    play: Play


@dataclass(frozen=True, slots=True, kw_only=True)
class LobbyView(_OpenTableView):
    """The last round stays on show while the next fills. `host` is the index of whoever may press Deal."""

    last: Play | None
    last_set_aside: bool = False
    seated: tuple[Player, ...]
    host: int
    next_commitment: str


@dataclass(frozen=True, slots=True, kw_only=True)
class ClosedTableView(_View):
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


class Stage(Enum):
    SIGN_UP = auto()
    PLAY = auto()
    OVER = auto()
    CALLED_OFF = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class TournamentView(_View):
    """The public message. `contenders` are those with a place, in its order and then in that of entry."""

    id: int
    stage: Stage
    hands: int
    minutes: int
    buy_in: int
    pool_tenths: int
    opener: str
    clock: Clock
    contenders: tuple[Contender, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class EntrantView(_View):
    """An entrant's private game. `play` is the latest hand, and `offer` is for the next, while one can be dealt."""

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
    next_commitment: str


View = SoloHandView | SoloResultView | TableRoundView | LobbyView | ClosedTableView | TournamentView | EntrantView
