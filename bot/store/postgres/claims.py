"""Claims, which say which process runs which shards. Each is a set of advisory locks, and ends with its connection."""

import time

from bot.store import Db, StoreUnusable
from bot.store.postgres import locks
from bot.store.postgres.connection import Connection
from bot.store.postgres.errors import NotReady
from bot.store.shards import Shards

# The server takes a moment to notice that a process has died.
PATIENCE_SECONDS = 1.0
# A live process uses its claim's connection this often. The server ends one that has been idle for too long.
HEARTBEAT_SECONDS = 1.0
LAPSE_SECONDS = 15
_MISSED_HEARTBEATS = 2.5

_HELD = f"""
    SELECT min(objid::bigint) FILTER (WHERE classid = {locks.SHARD}),
           max(objid::bigint) FILTER (WHERE classid = {locks.SHARD}),
           max(objid::bigint) FILTER (WHERE classid = {locks.SHARD_TOTAL}),
           pid
    FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2 AND granted AND pid != pg_backend_pid()
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database()) GROUP BY pid ORDER BY 1"""


class ShardsTaken(StoreUnusable):
    """Another process runs some of these shards, or counts them differently."""


def running(db: Db) -> list[Shards]:
    """What the other processes have claimed."""
    return list(_claims(db).values())


def check(db: Connection, shards: Shards) -> None:
    """Raises ShardsTaken if a live process is in the way, and NotReady if one that gives no sign of life is."""
    began = time.perf_counter()
    heartbeats: dict[int, set[str | None]] = {}
    while conflicts := {pid: why for pid, held in _claims(db).items() if (why := shards.conflict_with(held))}:
        waited = time.perf_counter() - began
        for pid, why in conflicts.items():
            heartbeats.setdefault(pid, set()).add(_last_heartbeat(db, pid))
            if len(heartbeats[pid] - {None}) > 1 and waited > PATIENCE_SECONDS:
                raise ShardsTaken(why)
        if waited > PATIENCE_SECONDS and waited > _MISSED_HEARTBEATS * HEARTBEAT_SECONDS:
            raise NotReady(f"{why} If it has frozen, its shards are free within {LAPSE_SECONDS} seconds.")
        time.sleep(0.05)


def take(db: Connection, shards: Shards) -> None:
    """Call it in a transaction. No other process can take any until that ends, and these stay taken after it."""
    db.run(f"SELECT pg_advisory_xact_lock({locks.TASK}, {locks.CLAIMING})")
    check(db, shards)
    db.run(
        f"""SELECT pg_advisory_lock_shared({locks.SHARD_TOTAL}, {shards.total});
            SELECT pg_advisory_lock({locks.SHARD}, id) FROM generate_series({shards.first}, {shards.last}) id"""
    )


def _claims(db: Db) -> dict[int, Shards]:
    """By the id of the server's process that holds each."""
    return {pid: Shards(*held) for *held, pid in db.execute(_HELD).fetchall() if None not in held}


def _last_heartbeat(db: Connection, pid: int) -> str | None:
    """None if it has gone, or belongs to another user. A transaction would keep its first view of the activity."""
    sql = f"SELECT pg_stat_clear_snapshot(); SELECT max(state_change)::text FROM pg_stat_activity WHERE pid = {pid:d}"
    heartbeat: str | None = db.run(sql).fetchone()[0]
    return heartbeat
