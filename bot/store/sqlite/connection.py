"""The running bot's connections: one writer that commits in groups, and one reader."""

from __future__ import annotations

import asyncio
import sqlite3
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast

import aiosqlite

from bot.store import Db, StoreBusy, StoreUnavailable
from bot.store.sqlite import files, schema

T = TypeVar("T")

# Together these keep an answer inside Discord's three seconds.
MOST_WAIT_SECONDS = 1.0
LOCK_WAIT_SECONDS = 0.8
MOST_QUEUED = 400
# While writes overlap, a short pause makes the groups larger, and each press much cheaper.
GATHER_SECONDS = 0.008


class Store(Protocol):
    """All that the service needs of a database."""

    async def write(self, work: Callable[[Db], T]) -> T: ...

    async def read(self, work: Callable[[Db], T]) -> T: ...

    async def scrub(self) -> None: ...


class _Connection(aiosqlite.Connection):
    """Adds what aiosqlite lacks: running a whole function in one hop to its thread."""

    def __init__(self, connector: Callable[[], Db]) -> None:
        super().__init__(connector, iter_chunk_size=64)

    async def run(self, work: Callable[[Db], T]) -> T:
        return cast(T, await self._execute(work, self._conn))  # type: ignore[no-untyped-call]


@dataclass(slots=True)
class _Job:
    work: Callable[[Db], Any]
    future: asyncio.Future[Any]
    queued: float


class Database:
    """Open it with `async with`. A job that raises changes nothing; one that returns is on disk."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._queue: list[_Job] = []
        self._committing: asyncio.Task[None] | None = None
        self._reading = 0

    async def __aenter__(self) -> Database:
        version = files.stored_version(self._path)
        async with AsyncExitStack() as stack:
            stack.callback(files.claim(self._path).close)
            if 0 < version < len(schema.migrations()):
                files.backup(self._path, self._path.with_name(f"{self._path.name}.format-{version}.bak"))
            with files.explained_access(self._path):
                self._writer = _Connection(partial(connect_writer, self._path))
                self._reader = _Connection(partial(files.connect_read_only, self._path))
                await stack.enter_async_context(self._writer)
                await stack.enter_async_context(self._reader)
            self._resources = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._committing:
            await self._committing
        await self._resources.aclose()

    async def write(self, work: Callable[[Db], T]) -> T:
        if len(self._queue) >= MOST_QUEUED:
            raise StoreBusy
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append(_Job(work, future, time.monotonic()))
        # A task of its own commits, so that a cancelled caller cannot leave a transaction half done.
        self._committing = self._committing or asyncio.create_task(self._commit_queue())
        return await future

    async def read(self, work: Callable[[Db], T]) -> T:
        if self._reading >= MOST_QUEUED:
            raise StoreBusy
        self._reading += 1
        try:
            return await self._reader.run(partial(read_snapshot, work=work))
        finally:
            self._reading -= 1

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted rows linger. A long reader puts that off to a later checkpoint."""
        with suppress(sqlite3.OperationalError):
            await self._writer.run(_truncate_log)

    async def _commit_queue(self) -> None:
        while self._queue:
            waiting, self._queue = self._queue, []
            oldest = time.monotonic() - MOST_WAIT_SECONDS
            late = [job for job in waiting if job.queued < oldest]
            jobs = waiting[len(late) :]
            for job in late:
                _resolve(job.future, StoreBusy())
            try:
                results = await self._writer.run(partial(commit_together, works=[job.work for job in jobs]))
            except Exception as error:
                results = [error] * len(jobs)
            for job, result in zip(jobs, results, strict=True):
                _resolve(job.future, result)
            if len(jobs) + len(self._queue) > 2:
                # On the thread, since a simulated clock would never wake a sleeping task that others wait for.
                await self._writer.run(lambda _: time.sleep(GATHER_SECONDS))
        self._committing = None


def connect_writer(path: Path, factory: type[Db] = Db) -> Db:
    if not path.exists():
        path.touch(mode=0o600)  # It will hold the secrets of rounds not yet played.
    db = sqlite3.connect(path, isolation_level=None, timeout=LOCK_WAIT_SECONDS, factory=factory)
    try:
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            db.execute(f"PRAGMA {pragma}")
        schema.migrate(db, schema.migrations())
    except BaseException:
        db.close()
        raise
    return db


def commit_together(db: Db, works: list[Callable[[Db], Any]]) -> list[Any]:
    """Run the jobs under one flush to disk, each all or nothing. A failed job's result is its exception."""
    results: list[Any] = []
    try:
        db.execute("BEGIN IMMEDIATE")
        for work in works:
            if results:  # The first job's savepoint is the transaction itself.
                db.execute("SAVEPOINT job")
            try:
                results.append(work(db))
            except sqlite3.OperationalError:
                raise
            except Exception as error:
                for statement in ("ROLLBACK TO job",) if results else ("ROLLBACK", "BEGIN IMMEDIATE"):
                    db.execute(statement)
                results.append(error)
        db.execute("COMMIT")
    except sqlite3.OperationalError as error:
        raise StoreUnavailable(str(error)) from error
    finally:
        if db.in_transaction:
            db.rollback()
    return results


def read_snapshot(db: Db, work: Callable[[Db], T]) -> T:
    try:
        db.execute("BEGIN")
        return work(db)
    except sqlite3.OperationalError as error:
        raise StoreUnavailable(str(error)) from error
    finally:
        db.rollback()


def _truncate_log(db: Db) -> None:
    db.execute("PRAGMA busy_timeout = 50")
    try:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        db.execute(f"PRAGMA busy_timeout = {int(LOCK_WAIT_SECONDS * 1000)}")


def _resolve(future: asyncio.Future[Any], result: Any) -> None:
    if future.cancelled():
        return
    if isinstance(result, Exception):
        future.set_exception(result)
    else:
        future.set_result(result)
