"""An event loop and a store that do everything on one thread, and fail when the dice say so."""

import asyncio
import selectors
import sqlite3
from concurrent.futures import Executor, Future

from bot.store.sqlite.connection import connect_writer
from bot.store.sqlite.transactions import Job, commit_together, read_snapshot


class VirtualLoop(asyncio.SelectorEventLoop):
    """Skips ahead instead of waiting."""

    def __init__(self):
        loop, self.now = self, 0.0

        class Skipping(selectors.SelectSelector):
            def select(self, timeout=None):
                assert timeout is not None, "every task is waiting, and no timer is set"
                loop.now += timeout
                return []

        super().__init__(Skipping())

    def time(self):
        return self.now

    def run_in_executor(self, executor, work, *args):
        return super().run_in_executor(executor or InlineExecutor(), work, *args)


def run_virtually(work):
    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        return runner.run(work)


class InlineExecutor(Executor):
    def submit(self, work, /, *args):
        future = Future()
        try:
            future.set_result(work(*args))
        except Exception as error:
            future.set_exception(error)
        return future


class FlakyStore:
    """The real transaction code, on a connection where any statement can fail."""

    has_one_writer = True

    def __init__(self, path, dice, after_commit=lambda: None):
        self.failure_rate, self.statements, self.failed = 0.0, set(), set()
        self.path, self._dice, self._after_commit, self._queue = path, dice, after_commit, []
        self.open()

    def open(self):
        store, dice, rate, self.failure_rate = self, self._dice, self.failure_rate, 0

        class Flaky(sqlite3.Connection):
            def execute(self, sql, *values):
                if store.failure_rate:
                    store.statements.add(sql)
                # A statement that has not failed yet is likelier to, so that the rare ones get their turn.
                if dice.random() < store.failure_rate * (1 if sql in store.failed else 20):
                    store.failed.add(sql)
                    raise sqlite3.OperationalError("disk I/O error")
                return super().execute(sql, *values)

        self.db = connect_writer(self.path, Flaky)
        self.db.executescript("PRAGMA synchronous = OFF")
        self.observer = sqlite3.connect(self.path, isolation_level=None)
        self.failure_rate = rate

    async def write(self, work, _lock, within_seconds=None):
        loop = asyncio.get_running_loop()
        if not self._queue:
            loop.call_later(2.5 if self._dice.random() < self.failure_rate else 0.002, self._commit)
        last_moment = loop.time() + (float("inf") if within_seconds is None else within_seconds)
        self._queue.append((Job(work, lambda: loop.time() > last_moment), loop.create_future()))
        return await self._queue[-1][1]

    async def read(self, work):
        await asyncio.sleep(0)
        return read_snapshot(self.db, work)

    async def scrub(self):
        return True  # There is no log to empty that the simulation looks at.

    def drop_queue(self):
        self._queue = []

    def close(self):
        self.db.close()
        self.observer.close()

    def _commit(self):
        queued, self._queue = self._queue, []
        if not queued:
            return
        try:
            results = commit_together(self.db, [job for job, _ in queued])
        except Exception as error:
            results = [error] * len(queued)
        self._after_commit()
        for (_, future), result in zip(queued, results, strict=True):
            if not future.cancelled():
                (future.set_exception if isinstance(result, Exception) else future.set_result)(result)
