"""Starting from a backup. The copy that it replaces went on without it, and has shown its next secrets."""

import secrets
import sqlite3
import time

from bot.store import Db

_FAR_OFF = 2**40  # The session's first wake cuts it to the longest wait, by Discord's time.
_NEXT_LOBBY = "CASE WHEN next_lobby + 1000000 > :now THEN next_lobby + 1000000 ELSE :now END"


def renew_secrets(db: Db) -> None:
    """Replace every secret that has not dealt a round. Tables also skip the lobby numbers that the lost copy used.

    Messages show the lost copy's screens, so every clock waits until its turn has been drawn again.
    """
    if isinstance(db, sqlite3.Connection):  # PostgreSQL's schema has its own.
        db.create_function("new_secret", 0, lambda: secrets.token_bytes(32))
    for sql in (
        "UPDATE accounts SET secret = new_secret(), revision = revision + 1",
        "UPDATE sessions SET revision = (SELECT revision FROM accounts WHERE id = owner) WHERE shared = 0",
        f"""UPDATE sessions SET secret = new_secret(), revision = revision + 1, next_lobby = {_NEXT_LOBBY}
            WHERE shared = 1""",
        "UPDATE sessions SET revision = revision + 1 WHERE shared = 2",
        f"""UPDATE sessions SET running = 0, turn_revision = revision, wake_at = 0, deadline = {_FAR_OFF}
            WHERE running = 1 AND (shared = 0 OR shared = 1 AND message IS NOT NULL)""",
    ):
        db.execute(sql, {"now": int(time.time())})
