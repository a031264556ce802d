"""The badges that players have earned."""

from bot.store import Db

_UNANNOUNCED = -1  # The `source` of a badge that waits for its player's next result.


def add(db: Db, account: int, name: str, now: float, source: int) -> bool:
    """Give a player a badge. False if they have it already, or have been forgotten."""
    sql = """INSERT INTO badges SELECT id, ?, ?, ? FROM accounts WHERE id = ? AND "user" IS NOT NULL
             ON CONFLICT (account, name) DO NOTHING"""
    return db.execute(sql, (name, now, source, account)).rowcount == 1


def mark_unannounced(db: Db, account: int, names: tuple[str, ...]) -> None:
    for name in names:
        db.execute("UPDATE badges SET source = ? WHERE account = ? AND name = ?", (_UNANNOUNCED, account, name))


def take_unannounced(db: Db, account: int, round_id: int) -> list[str]:
    """The badges that wait for a result to name them. They are this round's from now on."""
    sql = "UPDATE badges SET source = ? WHERE account = ? AND source = ? RETURNING name"
    return [name for (name,) in db.execute(sql, (round_id, account, _UNANNOUNCED)).fetchall()]


def held(db: Db, account: int) -> list[str]:
    """The names of a player's badges."""
    return [name for (name,) in db.execute("SELECT name FROM badges WHERE account = ?", (account,))]


def earned_by(db: Db, account: int, source: int) -> tuple[str, ...]:
    """What one contest earned one player."""
    sql = "SELECT name FROM badges WHERE account = ? AND source = ?"
    return tuple(name for (name,) in db.execute(sql, (account, source)))


def earned_in_round(db: Db, round_id: int) -> list[tuple[int, str]]:
    """The badges that a round earned, each with the position of its player's seat."""
    sql = """SELECT t.position, b.name FROM seats t CROSS JOIN badges b
             WHERE t.round = :round AND b.account = t.account AND b.source = :round"""
    return db.execute(sql, {"round": round_id}).fetchall()
