"""Every player's chips and score in one server, a page at a time, for the owner's export."""

from typing import NamedTuple

from bot.core.chips import in_tenths
from bot.store import Db
from bot.store.accounts import LOWEST_USER_ID, SCORE_JOIN


class Holding(NamedTuple):
    """One player's line. A stake that has not been dealt yet is among their chips, and not `in_play_tenths`."""

    account: int
    user: int
    name: str
    wins: int
    losses: int
    ties: int
    net_tenths: int
    in_play_tenths: int
    chips_tenths: int


def page(db: Db, guild: int, after_account: int, most: int) -> list[Holding]:
    """The next players, in the order in which they came. Accounts for ids that nobody can have are left out."""
    sql = f"""SELECT a.id, a."user", a.name, coalesce(s.wins, 0), coalesce(s.losses, 0), coalesce(s.ties, 0),
                     coalesce(s.net, 0), a.staked, a.chips
              FROM accounts a {SCORE_JOIN}
              WHERE a.guild = ? AND a.id > ? AND a."user" IS NOT NULL
              AND (a."user" >= {LOWEST_USER_ID} OR a.unlisted = 0)
              ORDER BY a.id LIMIT ?"""
    found = list(map(Holding._make, db.execute(sql, (guild, after_account, most)).fetchall()))
    undealt = _undealt_tenths(db, guild) if any(each.in_play_tenths for each in found) else {}
    return [_with_stake_back(each, undealt[each.account]) if each.account in undealt else each for each in found]


def _undealt_tenths(db: Db, guild: int) -> dict[int, int]:
    """Each account's bets in lobbies, and buy-ins for tournaments that have not started."""
    sql = """WITH games AS (SELECT id FROM sessions WHERE guild = ? AND ended = 0)
             SELECT account, sum(bet) FROM (
                 SELECT p.account, p.bet FROM games CROSS JOIN table_seats p
                 WHERE p.session = games.id AND p.seed IS NOT NULL
                 UNION ALL
                 SELECT e.account, t.buy_in FROM games CROSS JOIN tournaments t CROSS JOIN entrants e
                 WHERE t.id = games.id AND t.started IS NULL AND t.buy_in > 0 AND e.tournament = t.id) bets
             GROUP BY account"""
    return {account: in_tenths(chips) for account, chips in db.execute(sql, (guild,))}


def _with_stake_back(holding: Holding, tenths: int) -> Holding:
    return holding._replace(in_play_tenths=holding.in_play_tenths - tenths, chips_tenths=holding.chips_tenths + tenths)
