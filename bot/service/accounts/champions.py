"""Keeping the podium of each contest as it ends. `stats/champions.py` lists them."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from bot.core.medals import MEDAL_PLACES, has_medal
from bot.service.badges import awards
from bot.service.badges.occasions import Medal
from bot.service.context import Tx
from bot.store import podiums, scores
from bot.store.periods import Span
from bot.store.podiums import Contest, Placed, Podium
from bot.store.scores import MOST_RANKED, Board, Ranking

MOST_KEPT = 10  # Many can share a place.


def close_season(tx: Tx, guild: int) -> Podium | None:
    return keep(tx, guild, Contest.SEASON, tx.settings(guild).season, tx.now, _by_winnings(tx, guild))


def keep(
    tx: Tx,
    guild: int,
    contest: Contest,
    number: int,
    at: float,
    ranked: Iterable[Placed],
    players: int = 0,
    source: int = 0,
) -> Podium | None:
    """Store the first three places of the `ranked`, who come best first. None if there is nobody.

    `source` is the id of a tournament or a cup, whose last screen names the badges that a place earns.
    """
    best = list(takewhile(lambda each: each.place <= MEDAL_PLACES, ranked))
    podium = Podium(contest, number, at, best[:MOST_KEPT], players, len(best[MOST_KEPT:]))
    podiums.save(tx.db, guild, podium)
    for each in best:
        if has_medal(each.place, podium.merit_of(each)):
            awards.award(tx, each.account, Medal(contest, each.place), source)
    return podium if best else None


def _by_winnings(tx: Tx, guild: int) -> Iterator[Placed]:
    board = Board(guild, Span.ALL, 0, Ranking.WINNINGS)
    for account in scores.ranked(tx.db, board, 0, MOST_RANKED):
        standing = scores.standing(tx.db, board, account)
        yield Placed(scores.place(tx.db, board, account) or MOST_RANKED, account, standing.name, standing.net_tenths)
