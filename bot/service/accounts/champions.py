"""Keeping the podium of each contest as it ends. `stats/champions.py` lists them."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from bot.core.medals import MEDAL_PLACES, has_medal
from bot.service.badges import awards
from bot.service.badges.occasions import Medal
from bot.service.context import Tx
from bot.store import podiums, scores
from bot.store.podiums import Contest, Placed, Podium
from bot.store.scores import MOST_RANKED, Board, Ranking, Span

MOST_KEPT = 10  # Many can share a place.


def close_week(tx: Tx, guild: int) -> None:
    """Call it before scores change, since a player's score for one week takes the place of their last."""
    week = scores.last_week_played(tx.db, guild, tx.now) if guild else None
    if week is not None and week < Span.WEEK.period(tx.now) and not podiums.get(tx.db, guild, Contest.WEEK, week):
        keep(tx, guild, Contest.WEEK, week, scores.week_began(week + 1), _by_winnings(tx, guild, Span.WEEK, week))


def close_season(tx: Tx, guild: int) -> Podium | None:
    close_week(tx, guild)
    return keep(tx, guild, Contest.SEASON, tx.settings(guild).season, tx.now, _by_winnings(tx, guild, Span.ALL, 0))


def keep(
    tx: Tx, guild: int, contest: Contest, number: int, at: float, ranked: Iterable[Placed], players: int = 0
) -> Podium | None:
    """Store the first three places of the `ranked`, who come best first. None if there is nobody."""
    best = list(takewhile(lambda each: each.place <= MEDAL_PLACES, ranked))
    podium = Podium(contest, number, at, best[:MOST_KEPT], players, len(best[MOST_KEPT:]))
    podiums.save(tx.db, guild, podium)
    for each in best:
        if has_medal(each.place, podium.merit_of(each)):
            awards.award(tx, each.account, Medal(contest, each.place), number if contest is Contest.TOURNAMENT else 0)
    return podium if best else None


def _by_winnings(tx: Tx, guild: int, span: Span, period: int) -> Iterator[Placed]:
    board = Board(guild, span, period, Ranking.WINNINGS)
    for account in scores.ranked(tx.db, board, 0, MOST_RANKED):
        standing = scores.standing(tx.db, board, account)
        yield Placed(scores.place(tx.db, board, account) or MOST_RANKED, account, standing.name, standing.net_tenths)
