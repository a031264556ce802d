"""Holds: limits on a user that must outlast `forget`, such as a break. Each is under a keyed hash of their id."""

from typing import NamedTuple

from bot.store import Db

# True of a hold that ends further off than it can last, because a wrong clock dated it. The date is kept, so that
# nothing is lost if the present clock is the wrong one.
_MISDATED = "holds.until > :now + holds.seconds + 60"
_END = f"CASE WHEN {_MISDATED} THEN coalesce(holds.cut_to, :now + holds.seconds) ELSE holds.until END"


class Hold(NamedTuple):
    """A limit's end, and its figure if it has one."""

    until: float
    value: int


def find(db: Db, hashed: bytes, now: float) -> Hold | None:
    """The hold, if it is in force."""
    row = db.execute(f"SELECT {_END}, value FROM holds WHERE hash = :hash", {"hash": hashed, "now": now}).fetchone()
    return Hold(*row) if row and row[0] > now else None


def save(db: Db, hashed: bytes, hold: Hold, now: float) -> None:
    sql = """INSERT INTO holds (hash, until, value, seconds) VALUES (?, ?, ?, ?) ON CONFLICT (hash)
             DO UPDATE SET until = excluded.until, value = excluded.value, seconds = excluded.seconds, cut_to = NULL"""
    db.execute(sql, (hashed, hold.until, hold.value, int(hold.until - now) + 1))


def purge(db: Db, now: float) -> float | None:
    """Delete the holds that have run out, and return when the next one does."""
    values = {"now": now}
    db.execute(f"UPDATE holds SET cut_to = :now + seconds WHERE cut_to IS NULL AND {_MISDATED}", values)
    db.execute(f"DELETE FROM holds WHERE {_END} <= :now", values)
    until: float | None = db.execute(f"SELECT min({_END}) FROM holds", values).fetchone()[0]
    return until
