"""Every advisory lock. A server's key is its id, and a user's is minus theirs. The rest have keys in two parts.

A transaction waits for a user before any server, and for servers in order of id, so none can wait in a circle.
A chat that the bot is not in counts as a server, with its own number for a key.
"""

from bot.store import Lock
from bot.store.postgres.connection import Connection
from bot.store.sessions import SessionKind

# First parts. The schema's trigger for round ids has 21000.
SHARD, SHARD_TOTAL, TASK = 21001, 21002, 21003
# Second parts of TASK.
CLAIMING, STARTING = 1, 2

_SERVERS_OF_USER = f"""
    SELECT guild FROM accounts WHERE "user" = :user AND guild != 0
    UNION SELECT guild FROM admin_log WHERE admin = :user
    UNION SELECT CASE WHEN guild = 0 THEN channel ELSE guild END FROM sessions
    WHERE kind = {SessionKind.DUEL} AND ended = 0
        AND (rival = :user OR owner IN (SELECT id FROM accounts WHERE "user" = :user))
    ORDER BY guild"""


def begin(db: Connection, lock: Lock) -> None:
    """Begin a write, and wait for its lock. Each later statement sees all that was committed under that lock."""
    keys = filter(None, (lock.guild or -lock.user, lock.chat))
    db.run("; ".join(["BEGIN", *map(_taking, keys)]))
    if lock.everywhere:
        # The user gains no account meanwhile: a trigger opens none while their lock is held.
        for (guild,) in db.execute(_SERVERS_OF_USER, {"user": lock.user}):
            db.run(_taking(guild))


def _taking(key: int) -> str:
    return f"SELECT pg_advisory_xact_lock({key:d})"
