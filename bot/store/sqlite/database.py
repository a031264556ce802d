"""The running bot's store on SQLite: one connection that writes, committing in groups, and one that reads."""

from __future__ import annotations

import asyncio
import sqlite3
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Any, TypeVar, cast

import aiosqlite

from bot.store import (
    MOST_QUEUED,
    MOST_WAIT_SECONDS,
    CommitUnknown,
    Db,
    Lock,
    Queues,
    StoreBusy,
    StoreUnavailable,
    StoreUnusable,
)
from bot.store.peers import NoPeers
from bot.store.sqlite import failures, files, schema
from bot.store.sqlite.connection import claimed, connect_writer, truncate_log
from bot.store.sqlite.transactions import Job, commit_together, read_snapshot
from bot.store.sqlite.watch import FileWatch

T = TypeVar("T")

WATCH_SECONDS = 1
CHECKPOINT_SECONDS = 10  # The main file alone is about this far behind at most, unless a reader holds it back.
_FILE_GONE = "its file is no longer in place"


class ThreadedConnection(aiosqlite.Connection):
    """An aiosqlite connection that can run a whole function in one hop to its thread.

    An `await` for each statement would cost a turn of a busy loop. aiosqlite has no public call for this, so `run` uses
    the private `_execute` and `_conn`, which a test pins.
    """

    def __init__(self, connector: Callable[[], Connection]) -> None:
        super().__init__(connector, iter_chunk_size=64)

    async def run(self, work: Callable[[Connection], T]) -> T:
        return cast(T, await self._execute(work, self._conn))  # type: ignore[no-untyped-call]


@dataclass(slots=True)
class _Queued:
    """A write that waits for the next commit, and the future that gets its result."""

    job: Job
    future: asyncio.Future[Any]
    since: float


class _OnlyProcess(NoPeers):
    """The peers of a bot on SQLite: there are none, and it must stop if its file is taken from under it."""

    def __init__(self) -> None:
        super().__init__()
        self._must_stop, self._reason = asyncio.Event(), StoreUnusable()

    def stop(self, reason: StoreUnusable) -> None:
        self._reason = reason
        self._must_stop.set()

    async def replaced(self) -> StoreUnusable:
        await self._must_stop.wait()
        return self._reason


class SqliteDatabase:
    """The running bot's store on SQLite. Open it with `async with`.

    Writes that arrive during one commit share the next. One that returns is on disk, in the file that is at the path.
    Turn off `timers` under a simulated clock, which would never wake the watch on the files.
    """

    has_one_writer = True

    def __init__(self, path: Path, *, timers: bool = True) -> None:
        self._path, self._timers, self.peers = path.resolve(), timers, _OnlyProcess()
        self._queue: list[_Queued] = []
        self._committing: asyncio.Task[None] | None = None
        self._reading = 0
        self._behind_since: float | None = time.monotonic()
        self._closing = asyncio.Event()

    async def __aenter__(self) -> SqliteDatabase:
        async with AsyncExitStack() as stack:
            claim = stack.enter_context(claimed(self._path))
            with failures.explained_access(self._path):
                self._writer = ThreadedConnection(partial(connect_writer, self._path))
                self._reader = ThreadedConnection(partial(files.connect_read_only, self._path))
                await stack.enter_async_context(self._writer)
                await stack.enter_async_context(self._reader)
                self._watch = await self._writer.run(lambda db: FileWatch(self._path, db, claim))
                await self._writer.run(lambda _: self._watch.stamp_main_file())
                await self._reader.run(schema.version_of)  # From its first read, it has the log open.
            self._resources = stack.pop_all()
        self._watching = asyncio.create_task(self._keep_watch()) if self._timers else None
        return self

    async def __aexit__(self, *_: object) -> None:
        async with self._resources:  # An open connection would keep the process from exiting.
            self._closing.set()
            for task in (self._committing, self._watching):
                if task:
                    await task
            if not await self._writer.run(lambda _: self._watch.is_intact()):
                # The last connection to close writes the log into whatever file is there, unless it is read-only.
                await self._writer.close()

    @property
    def queues(self) -> Queues:
        return Queues(writes=len(self._queue), reads=self._reading)

    async def write(self, work: Callable[[Db], T], lock: Lock, within_seconds: float | None = None) -> T:
        if len(self._queue) >= MOST_QUEUED:
            raise StoreBusy
        job = Job(work)
        if within_seconds is not None:
            last_moment = time.perf_counter() + within_seconds
            job.too_late = lambda: time.perf_counter() > last_moment
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append(_Queued(job, future, time.monotonic()))
        # A task of its own commits, so that a cancelled caller cannot leave a transaction half done.
        self._committing = self._committing or asyncio.create_task(self._commit_queue())
        return await future

    async def read(self, work: Callable[[Db], T]) -> T:
        if self._reading >= MOST_QUEUED:
            raise StoreBusy
        self._reading += 1
        try:
            result = await self._reader.run(partial(read_snapshot, work=work))
        finally:
            self._reading -= 1
        if self._watch.loss:
            raise StoreUnavailable(_FILE_GONE)
        return result

    async def scrub(self) -> bool:
        """Empty the write-ahead log, where deleted rows linger. A long reader prevents that."""
        try:
            return await self._writer.run(lambda db: self._watch.is_intact() and truncate_log(db))
        except sqlite3.OperationalError:
            return False

    async def _commit_queue(self) -> None:
        while self._queue:
            group = self._take_group()
            try:
                results = await self._writer.run(partial(self._commit_watched, jobs=[each.job for each in group]))
            except Exception as error:
                results = [error] * len(group)
            await _hand_back(group, results)
            self._stop_if_lost()
        self._committing = None

    def _commit_watched(self, db: Connection, jobs: list[Job]) -> list[Any]:
        """The look before the commit protects a file that is not ours, and the one after it the players."""
        watch, changes = self._watch, db.total_changes
        if not watch.is_intact():
            raise StoreUnavailable(_FILE_GONE)
        if watch.stamp_is_due:
            *results, stamp = commit_together(db, [*jobs, Job(watch.write_stamp)])
            if not isinstance(stamp, Exception):
                watch.stamp_committed(stamp)
        else:
            results = commit_together(db, jobs)
        if not watch.is_intact():
            raise CommitUnknown(_FILE_GONE)
        if self._behind_since is None and db.total_changes != changes:
            self._behind_since = time.monotonic()
        return results

    async def _keep_watch(self) -> None:
        """Look after the files while nobody plays too."""
        while not self._closing.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._closing.wait(), WATCH_SECONDS)
            await self._writer.run(self._tend_files)
            self._stop_if_lost()

    def _tend_files(self, _: Connection) -> None:
        is_due = self._behind_since is not None and time.monotonic() - self._behind_since >= CHECKPOINT_SECONDS
        if self._watch.is_intact() and is_due and self._watch.checkpoint():
            self._behind_since = None

    def _stop_if_lost(self) -> None:
        if self._watch.loss:
            self.peers.stop(self._watch.loss)

    def _take_group(self) -> list[_Queued]:
        waiting, self._queue = self._queue, []
        oldest = time.monotonic() - MOST_WAIT_SECONDS
        late = [each for each in waiting if each.since < oldest]
        for each in late:
            _resolve(each.future, StoreBusy())
        return waiting[len(late) :]


async def _hand_back(group: list[_Queued], results: list[Any]) -> None:
    """A few in each turn of the loop. Else no answer would be sent until every one of them had been drawn.

    The next commit waits for this, since two threads that both want the interpreter only slow each other.
    """
    at_once = max(2, len(group) // 4)
    for number, (each, result) in enumerate(zip(group, results, strict=True)):
        if number and number % at_once == 0:
            await asyncio.sleep(0)
        _resolve(each.future, result)


def _resolve(future: asyncio.Future[Any], result: Any) -> None:
    if future.cancelled():
        return
    if isinstance(result, Exception):
        future.set_exception(result)
    else:
        future.set_result(result)
