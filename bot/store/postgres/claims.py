"""Which process runs which shards. A claim is a set of advisory locks, so it ends with its connection."""

import time

from bot.store import Db, StoreUnusable
from bot.store.postgres import locks
from bot.store.postgres.connection import Connection
from bot.store.shards import Shards

# The server takes a moment to notice that a process has died.
PATIENCE_SECONDS = 1.0

_HELD = f"""
    SELECT min(objid::bigint) FILTER (WHERE classid = {locks.SHARD}),
           max(objid::bigint) FILTER (WHERE classid = {locks.SHARD}),
           max(objid::bigint) FILTER (WHERE classid = {locks.SHARD_TOTAL})
    FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2 AND granted AND pid != pg_backend_pid()
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database()) GROUP BY pid ORDER BY 1"""


class ShardsTaken(StoreUnusable):
    """Another process runs some of these shards, or counts them differently."""


def running(db: Db) -> list[Shards]:
    """What the other processes have claimed."""
    return [Shards(*row) for row in db.execute(_HELD).fetchall() if None not in row]


def check(db: Connection, shards: Shards) -> None:
    last_moment = time.perf_counter() + PATIENCE_SECONDS
    while conflict := _conflict(db, shards):
        if time.perf_counter() > last_moment:
            raise ShardsTaken(conflict)
        time.sleep(0.05)


def take(db: Connection, shards: Shards) -> None:
    """Call it in a transaction. No other process can take any until that ends, and these stay taken after it."""
    db.run(f"SELECT pg_advisory_xact_lock({locks.TASK}, {locks.CLAIMING})")
    check(db, shards)
    db.run(
        f"""SELECT pg_advisory_lock_shared({locks.SHARD_TOTAL}, {shards.total});
            SELECT pg_advisory_lock({locks.SHARD}, id) FROM generate_series({shards.first}, {shards.last}) id"""
    )


def _conflict(db: Connection, shards: Shards) -> str | None:
    return next(filter(None, map(shards.conflict_with, running(db))), None)
