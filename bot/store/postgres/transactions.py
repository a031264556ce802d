"""Runs a function as one transaction, on one of a few threads that each keep a connection."""

import asyncio
import math
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from bot.store import MOST_QUEUED, MOST_WAIT_SECONDS, Db, Lock, StoreBusy, StoreUnavailable, StoreUnusable
from bot.store.postgres import locks
from bot.store.postgres.connection import Connection
from bot.store.postgres.errors import Collided, Disconnected
from bot.store.postgres.url import PostgresUrl

T = TypeVar("T")

SILENCE_SECONDS = 8
_RETRY_SECONDS = 0.01


@dataclass(slots=True, eq=False)
class Job(Generic[T]):
    """A transaction that is waiting or running. With no `lock` it only reads. Times are by `time.perf_counter`."""

    work: Callable[[Db], T]
    lock: Lock | None = None
    commit_by: float = math.inf
    start_by: float = field(default_factory=lambda: time.perf_counter() + MOST_WAIT_SECONDS)
    connection: Connection | None = None
    outcome: Future[T] = field(default_factory=Future)

    def cut(self) -> None:
        self.start_by = self.commit_by = -math.inf
        if connection := self.connection:
            connection.cut()


class Pool:
    """A few threads that run transactions, each on a connection of its own.

    A thread connects when it is first needed, and again when its connection is lost.

    Writes under one lock wait in line, so that a busy server takes up only one thread. The threads move the lines on:
    a busy event loop would keep each write waiting for several of its turns.
    """

    def __init__(self, url: PostgresUrl, size: int, settings: str, may_run: Callable[[], bool]) -> None:
        self._url, self._size, self._settings, self._may_run = url, size, settings, may_run
        self._threads = ThreadPoolExecutor(size, "postgres")
        self._connections: dict[int, Connection] = {}
        self._guard = threading.Lock()  # Of the two below.
        self._lines: dict[Lock, deque[Job[Any]]] = {}
        self._unfinished: set[Job[Any]] = set()

    def __len__(self) -> int:
        return len(self._unfinished)

    def start(self) -> None:
        """Python 3.11's executor overcounts its idle threads, and left to itself stops adding any."""
        all_started = threading.Barrier(self._size)
        for _ in range(self._size):
            self._threads.submit(all_started.wait)

    async def run(self, job: Job[T]) -> T:
        self._check_claim()
        if len(self) >= MOST_QUEUED:
            raise StoreBusy
        job.outcome.set_running_or_notify_cancel()  # So that it is done even if its caller is cancelled.
        if self._join_line(job):
            self._threads.submit(self._serve, job)
        timer = asyncio.get_running_loop().call_later(SILENCE_SECONDS, job.cut)
        try:
            return await asyncio.wrap_future(job.outcome)
        finally:
            timer.cancel()

    def cut(self) -> None:
        for connection in list(self._connections.values()):
            connection.cut()

    def finish(self, seconds: float) -> None:
        """Blocks until all is done, or for this long."""
        with self._guard:
            outcomes = [job.outcome for job in self._unfinished]
        wait(outcomes, seconds)

    def close(self) -> None:
        """Blocks until the threads have ended. Call it once nothing `may_run`."""
        self.cut()
        self.finish(SILENCE_SECONDS)
        self._threads.shutdown()
        for connection in self._connections.values():
            connection.close()

    def _join_line(self, job: Job[Any]) -> bool:
        """Returns whether it is first."""
        with self._guard:
            self._unfinished.add(job)
            if job.lock is None:
                return True
            line = self._lines.setdefault(job.lock, deque())
            line.append(job)
            return len(line) == 1

    def _leave_line(self, job: Job[Any]) -> Job[Any] | None:
        """Returns the next in it."""
        with self._guard:
            self._unfinished.remove(job)
            if job.lock is None:
                return None
            line = self._lines[job.lock]
            line.popleft()
            if not line:
                del self._lines[job.lock]
            return line[0] if line else None

    def _serve(self, job: Job[Any]) -> None:
        try:
            job.outcome.set_result(self._run(job))
        except BaseException as error:
            job.outcome.set_exception(error)
        if following := self._leave_line(job):
            self._threads.submit(self._serve, following)  # Behind other servers' writes.

    def _check_claim(self) -> None:
        """Without it, another process may be running our shards."""
        if not self._may_run():
            raise Disconnected("PostgreSQL is out of reach")

    def _run(self, job: Job[T]) -> T:
        failure: StoreUnavailable = StoreBusy()
        while time.perf_counter() < job.start_by:
            self._check_claim()
            job.connection = db = self._connection()
            try:
                return _transact(db, job)
            except (Collided, Disconnected) as error:  # Neither comes from a commit that may have been made.
                failure = error
            finally:
                db.roll_back()
                job.connection = None
            time.sleep(_RETRY_SECONDS)
        raise failure

    def _connection(self) -> Connection:
        db = self._connections.get(threading.get_ident())
        if db is None or db.closed:
            try:
                db = self._connections[threading.get_ident()] = Connection(self._url, self._settings)
            except StoreUnusable as error:
                raise Disconnected(str(error).partition(". ")[0]) from None
        return db


def _transact(db: Connection, job: Job[T]) -> T:
    if job.lock is None:
        db.run("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        return job.work(db)
    locks.begin(db, job.lock)
    result = job.work(db)
    if time.perf_counter() > job.commit_by:
        raise StoreBusy
    db.commit()
    return result
