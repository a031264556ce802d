"""The running bot's connections: one writer that commits in groups, and one reader."""

from __future__ import annotations

import asyncio
import logging
import math
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Any, TypeVar, cast

import aiosqlite

from bot.store import CommitUnknown, Db, Lock, Queues, StoreBusy, StoreUnavailable, StoreUnusable, is_damage
from bot.store.peers import NoPeers
from bot.store.sqlite import claims, copies, files, schema, transfer_note
from bot.store.sqlite.watch import FileWatch

log = logging.getLogger(__name__)

T = TypeVar("T")

# Together these keep an answer inside Discord's three seconds.
MOST_WAIT_SECONDS = 1.0
LOCK_WAIT_SECONDS = 0.8
MOST_QUEUED = 400
GATHER_SECONDS = 0.018
WATCH_SECONDS = 1
CHECKPOINT_SECONDS = 10  # The main file alone is about this far behind at most, unless a reader holds it back.
_CROWD, _FULL_GROUP = 4, 8
_CROWDED_FOR_SECONDS = 0.5

_FILE_GONE = "its file is no longer in place"

_PRAGMAS = (
    "synchronous = FULL",
    "fullfsync = ON",  # Without it, macOS does not flush the disk's own cache.
    "foreign_keys = ON",
    "secure_delete = ON",
    "journal_size_limit = 8388608",  # The log shrinks again after a long reader has let it grow.
)


class _Connection(aiosqlite.Connection):
    """Adds what aiosqlite lacks: running a whole function in one hop to its thread."""

    def __init__(self, connector: Callable[[], Connection]) -> None:
        super().__init__(connector, iter_chunk_size=64)

    async def run(self, work: Callable[[Connection], T]) -> T:
        return cast(T, await self._execute(work, self._conn))  # type: ignore[no-untyped-call]


@dataclass(slots=True)
class Job:
    """`too_late` says whether whoever asked can no longer be told."""

    work: Callable[[Db], Any]
    too_late: Callable[[], bool] = lambda: False


@dataclass(slots=True)
class _Queued:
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


class Database:
    """The running bot's store. Open it with `async with`. A job that raises changes nothing; one that returns is on
    disk, in the file that is at the path.

    Turn off `timers` under a simulated clock, which would never end the pause between commits.
    """

    has_one_writer = True

    def __init__(self, path: Path, *, timers: bool = True) -> None:
        self._path, self._timers, self.peers = path.resolve(), timers, _OnlyProcess()
        self._crowded_until = self._last_began = -math.inf
        self._queue: list[_Queued] = []
        self._committing: asyncio.Task[None] | None = None
        self._reading = 0
        self._behind_since: float | None = time.monotonic()
        self._closing = asyncio.Event()

    async def __aenter__(self) -> Database:
        async with AsyncExitStack() as stack:
            claim = stack.enter_context(_claimed(self._path))
            with files.explained_access(self._path):
                self._writer = _Connection(partial(connect_writer, self._path))
                self._reader = _Connection(partial(files.connect_read_only, self._path))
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
            await self._gather()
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

    async def _gather(self) -> None:
        """Among a crowd, commits are spaced out: larger groups make each press cheaper."""
        now = time.monotonic()
        if len(self._queue) >= _CROWD:
            self._crowded_until = now + _CROWDED_FOR_SECONDS
        if self._timers and now < self._crowded_until and len(self._queue) < _FULL_GROUP:
            await asyncio.sleep(self._last_began + GATHER_SECONDS - now)
        self._last_began = time.monotonic()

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


def connect_writer(path: Path, factory: type[Connection] = Connection) -> Connection:
    if not path.exists():
        path.touch(mode=0o600)
    if not files.make_private(path):
        log.warning("Other users of this machine can read %s, and open rounds' cards in it. Give it mode 0600.", path)
    db = sqlite3.connect(path, isolation_level=None, timeout=LOCK_WAIT_SECONDS, factory=factory)
    try:
        for pragma in _PRAGMAS:
            db.execute(f"PRAGMA {pragma}")
        db.execute("PRAGMA journal_mode = WAL")
        schema.migrate(db, schema.migrations(), _log_upgrade if schema.version_of(db) else None)
        # Else a group's savepoints spill to a file. Only now, since a migration's sorting may not fit in memory.
        db.execute("PRAGMA temp_store = MEMORY")
    except BaseException:
        db.close()
        raise
    return db


def _log_upgrade(done: int, steps: int) -> None:
    log.info("Upgrading the database: %d of %d steps done.", done, steps)


@contextmanager
def offline_writer(path: Path) -> Iterator[Connection]:
    """One transaction, for a host's command. The bot must be stopped, since there is only ever one writer."""
    files.existing_version(path)
    with _claimed(path) as claim, files.explained_access(path), closing(connect_writer(path)) as db:
        FileWatch(path.resolve(), db, claim).stamp_main_file()
        db.execute("BEGIN IMMEDIATE")
        yield db
        db.execute("COMMIT")
        truncate_log(db)


@contextmanager
def _claimed(path: Path) -> Iterator[claims.Claim]:
    """Hold the database for this process, and keep a copy of one that is about to be upgraded."""
    files.check_place(path)
    if reminder := transfer_note.reminder(path):
        log.warning("%s", reminder)
    version = files.stored_version(path)
    with closing(claims.Claim(path)) as claim:
        if 0 < version < len(schema.migrations()):
            copy = files.beside(path, f".format-{version}.bak")
            log.info("Upgrading the database from format %d. First it is copied to %s.", version, copy)
            copies.backup(path, copy)
        yield claim


def commit_together(db: Connection, jobs: list[Job]) -> list[Any]:
    """Run the jobs under one flush to disk, each all or nothing. A failed job's result is its exception."""
    results: list[Any] = []
    try:
        db.execute("BEGIN IMMEDIATE")
        for job in jobs:
            if results:  # The first job's savepoint is the transaction itself.
                db.execute("SAVEPOINT job")
            try:
                results.append(job.work(db))
            except Exception as error:
                if is_damage(error) or is_damage(error.__cause__):
                    # After meeting damage, SQLite allows no more writes in the same transaction.
                    return _commit_without(db, jobs, len(results), error)
                if isinstance(error, sqlite3.OperationalError):
                    raise
                for statement in ("ROLLBACK TO job",) if results else ("ROLLBACK", "BEGIN IMMEDIATE"):
                    db.execute(statement)
                results.append(error)
        for index, job in enumerate(jobs):
            if job.too_late() and not isinstance(results[index], Exception):
                return _commit_without(db, jobs, index, StoreBusy())
        db.execute("COMMIT")
    except sqlite3.OperationalError as error:
        raise StoreUnavailable(str(error)) from error
    finally:
        if db.in_transaction:
            db.rollback()
    return results


def _commit_without(db: Connection, jobs: list[Job], index: int, error: Exception) -> list[Any]:
    """Start again, without the job that failed and those that are by now too late."""
    db.rollback()
    failed: dict[int, Exception] = {number: StoreBusy() for number, job in enumerate(jobs) if job.too_late()}
    failed[index] = error
    results = iter(commit_together(db, [job for number, job in enumerate(jobs) if number not in failed]))
    return [failed[number] if number in failed else next(results) for number in range(len(jobs))]


def read_snapshot(db: Connection, work: Callable[[Db], T]) -> T:
    try:
        db.execute("BEGIN")
        return work(db)
    except sqlite3.OperationalError as error:
        raise StoreUnavailable(str(error)) from error
    finally:
        db.rollback()


def truncate_log(db: Connection) -> bool:
    db.execute("PRAGMA busy_timeout = 20")
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        db.execute(f"PRAGMA busy_timeout = {int(LOCK_WAIT_SECONDS * 1000)}")


def _resolve(future: asyncio.Future[Any], result: Any) -> None:
    if future.cancelled():
        return
    if isinstance(result, Exception):
        future.set_exception(result)
    else:
        future.set_result(result)
