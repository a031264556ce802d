"""Who plays and what they have staked, across the whole database."""

from collections.abc import Iterator

from bot.store import Db, accounts
from bot.store.accounts import Account


def stakes_on_no_round(db: Db) -> dict[int, int]:
    """Bets in lobbies, and buy-ins."""
    sql = """SELECT account, 10 * sum(bet) FROM (
                 SELECT account, bet FROM table_seats WHERE seed IS NOT NULL
                 UNION ALL
                 SELECT e.account, t.buy_in FROM entrants e JOIN tournaments t ON t.id = e.tournament
                 WHERE e.prize IS NULL) bets
             GROUP BY account"""
    return dict(db.execute(sql).fetchall())


def stakes(db: Db) -> dict[int, int]:
    return dict(db.execute("SELECT id, staked FROM accounts WHERE staked != 0").fetchall())


def count_players(db: Db, guild: int | None = None) -> int:
    """How many play in one server, or in all. Someone who plays in two servers counts twice."""
    where = "" if guild is None else f"AND guild = {guild:d}"
    return int(db.execute(f'SELECT count(*) FROM accounts WHERE "user" IS NOT NULL {where}').fetchone()[0])


def players(db: Db) -> Iterator[Account]:
    sql = f'SELECT {accounts.COLUMNS} FROM accounts a {accounts.SCORE_JOIN} WHERE a."user" IS NOT NULL ORDER BY a.id'
    return (Account(*row) for row in db.execute(sql))
