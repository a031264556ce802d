"""Detects a connection pooler in front of the server, and refuses one that shares sessions."""

from contextlib import ExitStack, closing

from bot.store import StoreUnusable
from bot.store.postgres.connect_failures import NO_TRANSACTION_POOLER
from bot.store.postgres.connection import Connection
from bot.store.postgres.errors import Disconnected, NotReady
from bot.store.postgres.url import PostgresUrl

_TRIES = 10
_ANSWER_SECONDS = 4


def is_in_between(db: Connection) -> bool:
    """A pooler makes up the process id that it greets a client with."""
    return db.psycopg.info.backend_pid != _backend(db)


def check_keeps_sessions(db: Connection, url: PostgresUrl) -> None:
    """Two clients must each keep a backend of their own. Call it outside a transaction.

    An idle transaction pooler gives both the same one, and a busy one moves them about. The order of asking turns
    round each time, so that backends which are handed out in rotation cannot fall into step with it.
    """
    if not is_in_between(db):
        return
    with closing(_another(db, url)) as other:
        seen = {(each is db, _backend(each)) for each in (db, other, other, db) * _TRIES}
    if len(seen) != 2 or len({backend for _, backend in seen}) != 2:
        raise StoreUnusable(f"{db.place} is reached through a pooler that shares sessions. {NO_TRANSACTION_POOLER}")


def check_has_room(db: Connection, url: PostgresUrl, wanted: int) -> None:
    """A pooler does not tell its size, so this opens connections until, with `db`, there are as many as wanted."""
    with ExitStack() as opened:
        for _ in range(wanted - 1):
            opened.enter_context(closing(_another(db, url)))


def _another(db: Connection, url: PostgresUrl) -> Connection:
    try:
        return Connection(url)
    except Disconnected:  # A full pooler lets a client in, and leaves its first statement waiting.
        raise NotReady(f"The pooler before {db.place} has too few connections to spare. Raise its pool size.") from None


def _backend(db: Connection) -> int:
    with db.cut_after(_ANSWER_SECONDS):
        return int(db.run("SELECT pg_backend_pid()").fetchone()[0])
