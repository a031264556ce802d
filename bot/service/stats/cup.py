"""The weekly cup's standings, and a finished week's result."""

from dataclasses import dataclass

from bot.service.context import Caller, Tx
from bot.service.game.contests.cup import this_week
from bot.service.game.contests.cup_closing import with_places
from bot.service.game.contests.live_cup import week_ends
from bot.service.refusals import NeedsServer
from bot.service.settings import Settings
from bot.store import accounts, cups, podiums, tournaments
from bot.store.cups import CupTry, Status
from bot.store.podiums import Contest, Podium

LEADERS = 10


@dataclass(frozen=True, slots=True)
class OwnTry:
    """The caller's try. Only one that is finished has a place."""

    row: CupTry
    place: int | None
    played: int


@dataclass(frozen=True, slots=True)
class CupStandings:
    """This week's cup so far. The `leaders` have finished, and come with their places."""

    settings: Settings
    ends: int
    players: int = 0
    leaders: tuple[tuple[int | None, CupTry], ...] = ()
    sharpest: CupTry | None = None
    own: OwnTry | None = None


@dataclass(frozen=True, slots=True)
class CupResult:
    """A closed cup. It has no podium and no sharpest player if none of its `players` finished."""

    week: int
    players: int
    podium: Podium | None
    sharpest: CupTry | None


def standings(tx: Tx, caller: Caller) -> CupStandings:
    if not caller.guild:
        raise NeedsServer
    db, week, settings = tx.db, this_week(tx), tx.settings(caller.guild)
    if (cup := cups.of_week(db, caller.guild, week)) is None:
        return CupStandings(settings, week_ends(week))
    own, account = None, accounts.find(db, caller.guild, caller.user)
    if account and (row := cups.try_of(db, cup.id, account.id)):
        place = cups.place_so_far(db, cup.id, row) if row.status is Status.FINISHED else None
        own = OwnTry(row, place, tournaments.stack_of(db, cup.id, account.id)[2])
    leaders = tuple(with_places(cups.leaders(db, cup.id, LEADERS)))
    return CupStandings(settings, week_ends(week), cup.players, leaders, cups.sharpest(db, cup.id), own)


def is_open(tx: Tx, guild: int, week: int) -> bool:
    """Whether that week has a cup whose result is yet to come. Closing one takes moments, once the week is over."""
    cup = cups.of_week(tx.db, guild, week)
    return cup is not None and not cup.closed


def result(tx: Tx, guild: int, week: int) -> CupResult | None:
    """A week's result. None if nobody entered that week's cup, or it `is_open`."""
    cup = cups.of_week(tx.db, guild, week)
    if cup is None or not cup.closed:
        return None
    return CupResult(week, cup.players, podiums.get(tx.db, guild, Contest.CUP, week), cups.sharpest(tx.db, cup.id))
