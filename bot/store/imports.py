"""Files of balances that wait for their Confirm, or are being applied a batch at a time."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from bot.store import Db


class Import(NamedTuple):
    """Unless it is `confirmed`, it is deleted when it `expires`."""

    id: int
    guild: int
    balances: int
    total_tenths: int
    confirmed: int
    expires: float


def add(db: Db, row: Import, batches: Sequence[str]) -> None:
    db.execute("INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?)", row)
    for number, batch in enumerate(batches):
        db.execute("INSERT INTO import_batches VALUES (?, ?, ?)", (row.id, number, batch))


def get(db: Db, import_id: int) -> Import | None:
    row = db.execute("SELECT * FROM imports WHERE id = ?", (import_id,)).fetchone()
    return Import(*row) if row else None


def confirm(db: Db, import_id: int) -> bool:
    """False if it has just gone, since `purge` takes no server's lock."""
    return db.execute("UPDATE imports SET confirmed = 1 WHERE id = ?", (import_id,)).rowcount == 1


def drop_unconfirmed(db: Db, guild: int, import_id: int) -> None:
    db.execute("DELETE FROM imports WHERE guild = ? AND id = ? AND confirmed = 0", (guild, import_id))


_HAS_BATCHES = "EXISTS (SELECT 1 FROM import_batches b WHERE b.import = imports.id)"


def under_way(db: Db) -> list[Import]:
    return [Import(*row) for row in db.execute(f"SELECT * FROM imports WHERE confirmed = 1 AND {_HAS_BATCHES}")]


def take_batch(db: Db, import_id: int) -> str | None:
    sql = """DELETE FROM import_batches WHERE import = :id
             AND number = (SELECT min(number) FROM import_batches WHERE import = :id) RETURNING json"""
    taken = db.execute(sql, {"id": import_id}).fetchall()
    return str(taken[0][0]) if taken else None


def drop_user(db: Db, user: int) -> None:
    """A batch is a list of balances, each a list that starts with its user.

    No lock covers it, so a batch that another writer has changed meanwhile is read again.
    """
    find = "SELECT import, number, json FROM import_batches WHERE json LIKE ?"
    change = "UPDATE import_batches SET json = ? WHERE import = ? AND number = ? AND json = ?"
    settled = False
    while not settled:
        settled = True
        for import_id, number, batch in db.execute(find, (f"%[{user},%",)).fetchall():
            kept = json.dumps([balance for balance in json.loads(batch) if balance[0] != user])
            settled &= db.execute(change, (kept, import_id, number, batch)).rowcount == 1


def purge(db: Db, now: float) -> float | None:
    """Delete what has expired, and return when the next one does."""
    db.execute(f"DELETE FROM imports WHERE expires <= ? AND (confirmed = 0 OR NOT {_HAS_BATCHES})", (now,))
    expires: float | None = db.execute("SELECT min(expires) FROM imports WHERE expires > ?", (now,)).fetchone()[0]
    return expires
