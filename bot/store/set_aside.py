"""Damaged rounds, which play, grading and clocks leave alone."""

from collections import Counter
from typing import Any, NamedTuple

from bot.store import Db, census, is_damage, ledger
from bot.store.sessions import SessionKind


class SetAside(NamedTuple):
    """A damaged round, with what is wrong and whether its stakes have gone back."""

    round: int
    reason: str
    at_table: int
    refunded: int


def add(db: Db, round_id: int, reason: str, *, at_table: bool) -> bool:
    """Set a round aside. False if it had been already."""
    sql = "INSERT INTO set_aside (round, reason, at_table) VALUES (?, ?, ?) ON CONFLICT (round) DO NOTHING"
    return db.execute(sql, (round_id, reason, int(at_table))).rowcount == 1


def every(db: Db) -> dict[int, SetAside]:
    return {row[0]: SetAside(*row) for row in db.execute("SELECT round, reason, at_table, refunded FROM set_aside")}


def mark_refunded(db: Db, round_id: int) -> None:
    db.execute("UPDATE set_aside SET refunded = 1 WHERE round = ?", (round_id,))


def was_at_table(db: Db, round_id: int) -> bool:
    return db.execute("SELECT 1 FROM set_aside WHERE round = ? AND at_table = 1", (round_id,)).fetchone() is not None


def stakes(db: Db, aside: SetAside) -> dict[int, int]:
    """What each account still has on the round, by the ledger. It reads all of it, so no press may call this."""
    if aside.refunded or ledger.is_paid(db, aside.round):
        return {}
    staked = census.stakes(db)
    if aside.at_table or _names_a_table(db, aside.round):
        # The ledger names no round for a bet made in a lobby. So this round has what no other game accounts for.
        owed = Counter(staked) - _staked_elsewhere(db, aside.round)
    else:
        owed = Counter(staked) & Counter(ledger.staked_on(db, aside.round))
    return dict(sorted(owed.items()))


def _names_a_table(db: Db, round_id: int) -> bool:
    """For a round that had lost its session by the time it was set aside."""
    return bool(_readable(db, "SELECT 1 FROM rounds WHERE id = ? AND table_id IS NOT NULL", round_id))


def _staked_elsewhere(db: Db, round_id: int) -> Counter[int]:
    """By account: bets in lobbies, buy-ins, and stakes on the other rounds that are neither paid nor refunded."""
    staked = Counter(census.stakes_on_no_round(db))
    sql = """SELECT account, sum(staked) FROM ledger l WHERE kind = 'stake' AND round != ?
             AND NOT EXISTS (SELECT 1 FROM ledger p WHERE p.round = l.round AND p.kind = 'payout')
             AND round NOT IN (SELECT round FROM set_aside WHERE refunded = 1) GROUP BY account"""
    staked.update(dict(db.execute(sql, (round_id,)).fetchall()))
    sql = f"""SELECT round FROM sessions WHERE kind = {SessionKind.TABLE} AND round IS NOT NULL
             UNION SELECT round FROM set_aside WHERE at_table = 1 AND refunded = 0"""
    for (other,) in db.execute(sql).fetchall():
        if other != round_id and not ledger.is_paid(db, other):
            staked.update(_opening_bets(db, other))
    return staked


def _opening_bets(db: Db, round_id: int) -> dict[int, int]:
    """Empty if they are unreadable. The first of two such rounds to be refunded then returns the bets of both."""
    return dict(_readable(db, "SELECT account, 10 * bet FROM seats WHERE round = ? AND bet > 0", round_id))


def _readable(db: Db, sql: str, round_id: int) -> list[Any]:
    """The query's rows, or none if it meets damage."""
    try:
        return db.execute(sql, (round_id,)).fetchall()
    except Exception as error:
        if is_damage(error):
            return []
        raise
