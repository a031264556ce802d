"""Damaged rounds, which play, grading and clocks leave alone."""

from typing import NamedTuple

from bot.store import Db


class SetAside(NamedTuple):
    round: int
    reason: str
    at_table: int
    refunded: int


def add(db: Db, round_id: int, reason: str, *, at_table: bool) -> bool:
    """False if it had been set aside already."""
    sql = "INSERT INTO set_aside (round, reason, at_table) VALUES (?, ?, ?) ON CONFLICT (round) DO NOTHING"
    return db.execute(sql, (round_id, reason, int(at_table))).rowcount == 1


def every(db: Db) -> dict[int, SetAside]:
    return {row[0]: SetAside(*row) for row in db.execute("SELECT round, reason, at_table, refunded FROM set_aside")}


def mark_refunded(db: Db, round_id: int) -> None:
    db.execute("UPDATE set_aside SET refunded = 1 WHERE round = ?", (round_id,))


def was_at_table(db: Db, round_id: int) -> bool:
    return db.execute("SELECT 1 FROM set_aside WHERE round = ? AND at_table = 1", (round_id,)).fetchone() is not None


def stakes(db: Db, aside: SetAside) -> dict[int, int]:
    """What each account still has on the round, from the ledger. A table's opening bets were staked in its lobby."""
    sql = """SELECT t.account, 10 * t.bet * ? + (
                 SELECT coalesce(sum(l.staked), 0) FROM ledger l WHERE l.round = t.round AND l.account = t.account)
             FROM seats t WHERE t.round = ? AND t.net IS NULL"""
    return {} if aside.refunded else dict(db.execute(sql, (aside.at_table, aside.round)).fetchall())
