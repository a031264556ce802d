"""The queue of rounds that wait for the coach, and what it made of them."""

from collections.abc import Sequence

from bot.store import Db, scores
from bot.store.shards import ALL_SHARDS, Shards


def enqueue(db: Db, round_id: int) -> None:
    db.execute("INSERT INTO ungraded VALUES (?)", (round_id,))


def waiting(db: Db, most: int, shards: Shards = ALL_SHARDS) -> list[int]:
    sql = f"SELECT round FROM ungraded WHERE {_in_shards(shards)} ORDER BY round LIMIT ?"
    return [round_id for (round_id,) in db.execute(sql, (most,))]


def count_waiting(db: Db, most: int, shards: Shards) -> int:
    sql = f"SELECT count(*) FROM (SELECT 1 FROM ungraded WHERE {_in_shards(shards)} LIMIT ?) queue"
    return int(db.execute(sql, (most,)).fetchone()[0])


def _in_shards(shards: Shards) -> str:
    """With every shard it reads no round, and so gets past a damaged one. Any process grades one from no server."""
    return shards.condition(f"(SELECT coalesce(nullif(guild, 0), {shards.first << 22}) FROM rounds WHERE id = round)")


def dequeue(db: Db, round_id: int) -> bool:
    """Take a round off the queue. False if it has been graded meanwhile."""
    return db.execute("DELETE FROM ungraded WHERE round = ?", (round_id,)).rowcount == 1


def save_expected(db: Db, round_id: int, account: int, expected_tenths: float, luck_bets: float) -> bool:
    """Store what a seat's play was worth. False for a round from before a reset, which no longer counts."""
    values = {"round": round_id, "account": account, "expected": expected_tenths, "luck": luck_bets}
    db.execute("UPDATE seats SET expected = :expected WHERE round = :round AND account = :account", values)
    sql = """UPDATE accounts SET graded_expected = graded_expected + :expected,
             luck_bets = luck_bets + :luck, luck_squares = luck_squares + :luck * :luck, luck_rounds = luck_rounds + 1,
             graded_net = graded_net + (SELECT net FROM seats WHERE round = :round AND account = :account)
             WHERE id = :account AND since_round < :round"""
    return db.execute(sql, values).rowcount == 1


def add_decisions(db: Db, account: int, finished: float, *, decisions: int, correct: int, hinted: int) -> None:
    sql = f"""UPDATE scores SET decisions = decisions + :decisions, correct = correct + :correct,
             hinted = hinted + :hinted,
             accuracy = CAST(correct + :correct AS DOUBLE PRECISION) / (decisions + :decisions + {scores.ADDED_MISSES})
             WHERE account = :account AND period = CASE span WHEN 0 THEN 0 WHEN 1 THEN :week ELSE :day END"""
    values = {"account": account, "decisions": decisions, "correct": correct, "hinted": hinted}
    db.execute(sql, values | scores.periods(finished))


def extend_run(db: Db, account: int, rights: Sequence[bool]) -> int:
    """Add a round's moves to the player's run of right ones. Returns the length that it reached before any miss."""
    sql = """UPDATE accounts SET right_run = right_run + :leading,
             ungraded_moves = CASE WHEN ungraded_moves > :moves THEN ungraded_moves - :moves ELSE 0 END
             WHERE id = :id RETURNING right_run"""
    leading = [*rights, False].index(False)
    reached = int(db.execute(sql, {"id": account, "leading": leading, "moves": len(rights)}).fetchall()[0][0])
    if leading < len(rights):
        db.execute("UPDATE accounts SET right_run = ? WHERE id = ?", (rights[::-1].index(False), account))
    return reached


def recent(db: Db, account: int, since_round: int, most: int) -> list[tuple[int, float]]:
    """The net and the expected net, in tenths, of an account's latest graded rounds, oldest first."""
    sql = """SELECT net, expected FROM seats WHERE account = ? AND round > ? AND expected IS NOT NULL
             ORDER BY round DESC LIMIT ?"""
    return db.execute(sql, (account, since_round, most)).fetchall()[::-1]
