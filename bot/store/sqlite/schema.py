"""Numbered migrations. A database's format version is its `user_version`."""

import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from importlib import resources
from sqlite3 import Connection, complete_statement

APPLICATION_ID = 0x424A3231  # "BJ21", in the file's header.
_PROGRESS_SECONDS = 1


def migrations() -> list[str]:
    folder = resources.files("bot.store.sqlite").joinpath("migrations")
    return [file.read_text("utf-8") for file in sorted(folder.iterdir(), key=str) if file.name.endswith(".sql")]


def version_of(db: Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: Connection, scripts: Sequence[str], progress: Callable[[int, int], None] | None = None) -> None:
    """Apply all that is missing as one transaction, so that a failure leaves the file as it was.

    `progress` is told the statements done and their number: after each that is slow, and at the end.
    """
    statements = [statement for script in scripts[version_of(db) :] for statement in _statements(script)]
    if not statements:
        return
    try:
        db.execute("BEGIN IMMEDIATE")
        reported = time.perf_counter()
        for done, statement in enumerate(statements):
            if progress and (not done or time.perf_counter() - reported > _PROGRESS_SECONDS):
                progress(done, len(statements))
                reported = time.perf_counter()
            db.execute(statement).fetchall()
        db.execute(f"PRAGMA user_version = {len(scripts)}")
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute("INSERT OR IGNORE INTO meta VALUES ('hash_key', ?)", (secrets.token_bytes(32),))
        db.commit()
    finally:
        db.rollback()
    if progress:
        progress(len(statements), len(statements))


def _statements(script: str) -> Iterator[str]:
    statement = ""
    for part in script.split(";"):
        statement += f"{part};"
        if complete_statement(statement):
            yield statement
            statement = ""
