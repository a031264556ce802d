"""Small stored values: each server's settings, and the bot's own notes."""

from typing import Any

from bot.store import Db


def settings_json(db: Db, guild: int) -> str:
    row = db.execute("SELECT json FROM settings WHERE guild = ?", (guild,)).fetchone()
    return str(row[0]) if row else "{}"


def save_settings_json(db: Db, guild: int, json: str) -> None:
    db.execute(
        "INSERT INTO settings VALUES (?, ?) ON CONFLICT (guild) DO UPDATE SET json = excluded.json", (guild, json)
    )


def meta(db: Db, key: str) -> Any:
    row = db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return row and row[0]


def meta_text(db: Db, key: str) -> str | None:
    value: str | bytes | None = meta(db, key)  # Release 1.0 stored text.
    return value.decode() if isinstance(value, bytes) else value


def set_meta(db: Db, key: str, value: str) -> None:
    """Store a note. It goes as bytes, since a column of PostgreSQL has one type."""
    sql = "INSERT INTO meta VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value"
    db.execute(sql, (key, value.encode()))
