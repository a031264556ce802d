"""Starting from a backup. The copy that it replaces went on without it, and has shown its next secrets."""

import secrets
import sqlite3
import time

_FAR_OFF = 2**40  # The session's first wake cuts it to the longest wait, by Discord's time.


def is_backup(db: sqlite3.Connection) -> bool:
    """The bot keeps its database in WAL mode, and every release takes a backup out of it."""
    has_tables = db.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0] > 0
    return bool(has_tables and db.execute("PRAGMA journal_mode").fetchone()[0] != "wal")


def renew_secrets(db: sqlite3.Connection) -> None:
    """Replace every secret that has not dealt a round. Tables also skip the lobby numbers that the lost copy used.

    Messages show the lost copy's screens, so every clock waits until its turn has been drawn again.
    """
    db.create_function("new_secret", 0, lambda: secrets.token_bytes(32))
    db.executescript(
        f"""BEGIN IMMEDIATE;
            UPDATE accounts SET secret = new_secret(), revision = revision + 1;
            UPDATE sessions SET revision = (SELECT revision FROM accounts WHERE id = owner) WHERE shared = 0;
            UPDATE sessions SET secret = new_secret(), revision = revision + 1,
                next_lobby = max(next_lobby + 1000000, {int(time.time())}) WHERE shared = 1;
            UPDATE sessions SET revision = revision + 1 WHERE shared = 2;
            UPDATE sessions SET running = 0, turn_revision = revision, wake_at = 0, deadline = {_FAR_OFF}
                WHERE running = 1 AND (shared = 0 OR shared = 1 AND message IS NOT NULL);
            COMMIT;"""
    )
