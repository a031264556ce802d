"""Starting from a backup. The copy that it replaces went on without it, and has shown its next secrets."""

import secrets
import sqlite3
import time


def is_backup(db: sqlite3.Connection) -> bool:
    """The bot keeps its database in WAL mode, and every release takes a backup out of it."""
    has_tables = db.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0] > 0
    return bool(has_tables and db.execute("PRAGMA journal_mode").fetchone()[0] != "wal")


def renew_secrets(db: sqlite3.Connection) -> None:
    """Replace every secret that has not dealt a round. Tables also skip the lobby numbers that the lost copy used."""
    db.create_function("new_secret", 0, lambda: secrets.token_bytes(32))
    db.executescript(
        f"""BEGIN IMMEDIATE;
            UPDATE accounts SET secret = new_secret();
            UPDATE sessions SET secret = new_secret(), revision = revision + 1,
                next_lobby = max(next_lobby + 1000000, {int(time.time())}) WHERE shared = 1;
            COMMIT;"""
    )
