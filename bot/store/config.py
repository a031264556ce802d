"""Small stored values: each server's settings, the bot's own notes, and holds."""

from typing import Any

from bot.store import Db


def settings_json(db: Db, guild: int) -> str:
    row = db.execute("SELECT json FROM settings WHERE guild = ?", (guild,)).fetchone()
    return str(row[0]) if row else "{}"


def save_settings_json(db: Db, guild: int, json: str) -> None:
    db.execute("REPLACE INTO settings VALUES (?, ?)", (guild, json))


def meta(db: Db, key: str) -> Any:
    row = db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return row and row[0]


def set_meta(db: Db, key: str, value: str) -> None:
    db.execute("REPLACE INTO meta VALUES (?, ?)", (key, value))


def hold(db: Db, hashed: bytes, now: float) -> tuple[float, int] | None:
    """When a hold ends and its value, if it is in force."""
    row = db.execute("SELECT until, value FROM holds WHERE hash = ? AND until > ?", (hashed, now)).fetchone()
    return (row[0], row[1]) if row else None


def extend_hold(db: Db, hashed: bytes, until: float, value: int = 0) -> float:
    """Place a hold, but never shorten one. Returns its end."""
    sql = """INSERT INTO holds VALUES (?, ?, ?)
             ON CONFLICT DO UPDATE SET until = max(until, excluded.until), value = excluded.value RETURNING until"""
    return float(db.execute(sql, (hashed, until, value)).fetchall()[0][0])


def purge_holds(db: Db, now: float) -> float | None:
    """Delete the holds that have run out, and return when the next one does."""
    db.execute("DELETE FROM holds WHERE until <= ?", (now,))
    until: float | None = db.execute("SELECT min(until) FROM holds").fetchone()[0]
    return until
