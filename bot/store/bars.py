"""Bars: the members whom a server keeps out of play. Each is stored as a keyed hash, so that it outlasts `forget`."""

from bot.store import Db


def exists(db: Db, guild: int, hashed: bytes) -> bool:
    return db.execute("SELECT 1 FROM bars WHERE guild = ? AND hash = ?", (guild, hashed)).fetchone() is not None


def add(db: Db, guild: int, hashed: bytes) -> None:
    db.execute("INSERT INTO bars VALUES (?, ?)", (guild, hashed))


def remove(db: Db, guild: int, hashed: bytes) -> None:
    db.execute("DELETE FROM bars WHERE guild = ? AND hash = ?", (guild, hashed))
