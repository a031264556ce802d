"""Checks that the server allows as many connections as the bot needs. Most are opened only once play is under way."""

from bot.store import StoreUnusable
from bot.store.postgres import pooler
from bot.store.postgres.connection import Connection
from bot.store.postgres.errors import NotReady
from bot.store.postgres.url import PostgresUrl

WRITERS, READERS = 4, 2  # More writers only wait longer for the interpreter.
_KEPT = WRITERS + READERS + 1  # The last holds the claim.
_NEEDED = _KEPT + 1  # One more is opened to take turns at logging in.

# Each limit's name, its size, and how much of it other connections use. A superuser is bound by the last alone.
_LIMITS = """
    WITH others AS (SELECT usesysid, datid FROM pg_stat_activity
                    WHERE pid != pg_backend_pid() AND datid IS NOT NULL AND usesysid IS NOT NULL),
         me AS (SELECT oid, rolsuper, rolconnlimit FROM pg_roles WHERE rolname = session_user)
    SELECT 'this user''s CONNECTION LIMIT (ALTER ROLE)', rolconnlimit,
           (SELECT count(*) FROM others WHERE usesysid = me.oid)
    FROM me WHERE rolconnlimit >= 0 AND NOT rolsuper
    UNION ALL
    SELECT 'the database''s CONNECTION LIMIT (ALTER DATABASE)', datconnlimit,
           (SELECT count(*) FROM others WHERE datid = d.oid)
    FROM me, pg_database d WHERE datname = current_database() AND datconnlimit >= 0 AND NOT rolsuper
    UNION ALL
    SELECT 'max_connections on its server',
           current_setting('max_connections')::int
           - CASE WHEN rolsuper THEN 0 ELSE current_setting('superuser_reserved_connections')::int END,
           (SELECT count(*) FROM others)
    FROM me"""


def check_allowed(db: Connection, processes: int) -> None:
    """Refuse a limit that is too low for this many of the bot's processes, however idle the server is."""
    needed = _KEPT * (processes - 1) + _NEEDED
    for name, limit, _ in db.run(_LIMITS):
        if limit < needed:
            raise StoreUnusable(f"The bot needs {needed} connections, and {db.place} allows {limit}. Raise {name}.")


def check_free(db: Connection, url: PostgresUrl) -> None:
    """Raises NotReady unless one more process could have all of its connections now."""
    if pooler.is_in_between(db):  # Its idle connections count as used, though they are there for us.
        pooler.check_has_room(db, url, _NEEDED)
        return
    for name, limit, used in db.run(_LIMITS):
        if limit - used < _NEEDED:
            raise NotReady(
                f"The bot needs {_NEEDED} connections, and {db.place} has {max(limit - used, 0)} to spare. "
                f"Close some, or raise {name}."
            )
