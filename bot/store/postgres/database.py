"""The running bot's store on PostgreSQL."""

from __future__ import annotations

import asyncio
import math
import time
from collections.abc import Callable
from typing import TypeVar

from bot.store import Db, Lock, Queues
from bot.store.postgres.connection_limits import READERS, WRITERS
from bot.store.postgres.membership import Membership
from bot.store.postgres.transactions import Job, Pool
from bot.store.postgres.url import PostgresUrl
from bot.store.shards import ALL_SHARDS, Shards

T = TypeVar("T")

LOCK_WAIT_SECONDS = 1.2  # Longer than the server takes to find a deadlock.
_READ_WAIT_SECONDS = 2
_LAST_WRITES_SECONDS = 1

# A frozen process soon lets go of its locks. And a plan is kept, so one made for a small table must suit a large one.
_SETTINGS = "SET idle_in_transaction_session_timeout = '5s'; SET statement_timeout = '5s'; SET enable_seqscan = off"


class PostgresDatabase:
    """The running bot's store on PostgreSQL. Open it with `async with`.

    Writes under different locks run side by side, each with a commit of its own.
    """

    has_one_writer = False

    def __init__(self, url: PostgresUrl, shards: Shards = ALL_SHARDS) -> None:
        self.peers = peers = Membership(url, shards)
        for_writers = f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'; SET plan_cache_mode = force_generic_plan"
        self._writers = Pool(url, WRITERS, f"{_SETTINGS}; {for_writers}", lambda: peers.has_claim)
        self._readers = Pool(url, READERS, _SETTINGS, lambda: peers.has_claim)
        # Whatever hangs on the same dead link must not keep its thread.
        peers.on_lost += [self._writers.cut, self._readers.cut]

    async def __aenter__(self) -> PostgresDatabase:
        await self.peers.__aenter__()
        self._writers.start()
        self._readers.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        try:
            await asyncio.to_thread(self._writers.finish, _LAST_WRITES_SECONDS)
        finally:
            await self.peers.__aexit__()
            await asyncio.gather(*(asyncio.to_thread(pool.close) for pool in (self._writers, self._readers)))

    @property
    def queues(self) -> Queues:
        return Queues(writes=len(self._writers), reads=len(self._readers))

    async def write(self, work: Callable[[Db], T], lock: Lock, within_seconds: float | None = None) -> T:
        commit_by = math.inf if within_seconds is None else time.perf_counter() + within_seconds
        return await self._writers.run(Job(work, lock, commit_by))

    async def read(self, work: Callable[[Db], T]) -> T:
        return await self._readers.run(Job(work, start_by=time.perf_counter() + _READ_WAIT_SECONDS))

    async def scrub(self) -> bool:
        """No client can overwrite the server's old rows or its log. docs/scaling.md says how long they linger."""
        return True
