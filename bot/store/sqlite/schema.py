"""Numbered migrations. A database's format version is its `user_version`."""

import secrets
from collections.abc import Sequence
from importlib import resources
from sqlite3 import Connection

APPLICATION_ID = 0x424A3231  # "BJ21", in the file's header.


def migrations() -> list[str]:
    folder = resources.files("bot.store.sqlite").joinpath("migrations")
    return [file.read_text("utf-8") for file in sorted(folder.iterdir(), key=str) if file.name.endswith(".sql")]


def version_of(db: Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: Connection, scripts: Sequence[str]) -> None:
    """Apply all that is missing as one transaction, so that a failure leaves the file as it was."""
    missing = scripts[version_of(db) :]
    if not missing:
        return
    stamp = f"PRAGMA user_version = {len(scripts)}; PRAGMA application_id = {APPLICATION_ID};"
    try:
        db.executescript("\n".join(["BEGIN IMMEDIATE;", *missing, stamp]))
        db.execute("INSERT OR IGNORE INTO meta VALUES ('hash_key', ?)", (secrets.token_bytes(32),))
        db.commit()
    finally:
        db.rollback()
