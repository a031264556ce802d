"""Every advisory lock. A server's key is its id, and a user's is minus theirs. The rest have keys in two parts.

A transaction waits for a user before any server, and for servers in order of id, so none can wait in a circle.
"""

from bot.store import Lock
from bot.store.postgres.connection import Connection

# First parts. The schema's trigger for round ids has 21000.
SHARD, SHARD_TOTAL, TASK = 21001, 21002, 21003
# Second parts of TASK.
CLAIMING, STARTING = 1, 2

_SERVERS_OF_USER = """SELECT guild FROM accounts WHERE "user" = :user AND guild != 0
                      UNION SELECT guild FROM admin_log WHERE admin = :user ORDER BY guild"""


def begin(db: Connection, lock: Lock) -> None:
    """Begin a write, and wait for its lock. Each later statement sees all that was committed under that lock."""
    key = lock.guild or -lock.user
    db.run(f"BEGIN; {_taking(key)}" if key else "BEGIN")
    if lock.everywhere:
        # The list cannot grow: a trigger opens no account for a user whose lock is held.
        for (guild,) in db.execute(_SERVERS_OF_USER, {"user": lock.user}):
            db.run(_taking(guild))


def _taking(key: int) -> str:
    return f"SELECT pg_advisory_xact_lock({key:d})"
