"""Keeping the podium of each finished week, season and tournament."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.service.badges import awards
from bot.service.badges.occasions import Medal
from bot.service.context import Caller, Tx
from bot.service.refusals import ChampionsNeedServer
from bot.service.settings import Settings
from bot.store import podiums, scores
from bot.store.podiums import Contest, Placed, Podium
from bot.store.scores import Board, Ranking, Span

PAGE = 4
PLACES = 3
MOST_KEPT = 10  # Many can share a place.


@dataclass(frozen=True, slots=True)
class Champions:
    """One page of a server's past podiums. `more` says that there are older ones."""

    settings: Settings
    podiums: list[Podium]
    page: int
    more: bool


def latest(tx: Tx, caller: Caller, page: int) -> Champions:
    """It writes, since a week that nobody has played after has yet to be closed."""
    if not caller.guild:
        raise ChampionsNeedServer
    close_week(tx, caller.guild)
    found = podiums.latest(tx.db, caller.guild, page * PAGE, PAGE + 1)
    return Champions(tx.settings(caller.guild), found[:PAGE], page, len(found) > PAGE)


def close_week(tx: Tx, guild: int) -> None:
    """Call it before scores change, since a player's score for one week takes the place of their last."""
    week = scores.last_week_played(tx.db, guild, tx.now) if guild else None
    if week is not None and week < Span.WEEK.period(tx.now) and not podiums.get(tx.db, guild, Contest.WEEK, week):
        keep(tx, guild, Contest.WEEK, week, scores.week_began(week + 1), _top(tx, guild, Span.WEEK, week))


def close_season(tx: Tx, guild: int) -> Podium | None:
    close_week(tx, guild)
    return keep(tx, guild, Contest.SEASON, tx.settings(guild).season, tx.now, _top(tx, guild, Span.ALL, 0))


def keep(tx: Tx, guild: int, contest: Contest, number: int, at: float, placed: Iterable[Placed]) -> Podium | None:
    best = sorted((each for each in placed if each.place <= PLACES), key=lambda each: each.place)[:MOST_KEPT]
    podium = Podium(contest, number, at, best)
    podiums.save(tx.db, guild, podium)
    for each in best:
        if each.figure_tenths > 0:
            awards.award(tx, each.account, Medal(contest, each.place), number if contest is Contest.TOURNAMENT else 0)
    return podium if best else None


def _top(tx: Tx, guild: int, span: Span, period: int) -> list[Placed]:
    board, placed = Board(guild, span, period, Ranking.WINNINGS), []
    for account in scores.ranked(tx.db, board, 0, MOST_KEPT):
        standing = scores.standing(tx.db, board, account)
        placed.append(Placed(scores.place(tx.db, board, account) or 0, account, standing.name, standing.net_tenths))
    return placed
