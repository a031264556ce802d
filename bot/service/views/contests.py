"""The views of a tournament, the weekly cup and a duel."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.service.table_style import USUAL_STYLE, TableStyle
from bot.service.views.common import BaseView, Clock, Offer, Play, TimedView
from bot.store.tournaments import ContestKind

# How many entrants a sign-up has room to name.
ENTRANTS_NAMED = 15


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
class TournamentView(BaseView):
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
class EntrantView(BaseView):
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
    kind: ContestKind = ContestKind.TOURNAMENT
    week: int = 0  # A cup's.
    badges: tuple[str, ...] = ()  # Those that their place earned.
    style: TableStyle = USUAL_STYLE  # For the table before the first deal.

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
class DuelView(TimedView):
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
