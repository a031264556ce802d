"""Runs slow, pure work in a process of its own, so that no press waits for it."""

import asyncio
import logging
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar

from bot.service.refusals import Busy, WorkerTimedOut
from bot.service.runtime.process_worker import ProcessWorker, WorkerHung, allow_seconds

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_MOST_QUESTIONS = 200
QUESTION_SECONDS = 12.0  # Unless the warm-up allows more.
PING_SECONDS = 2.0  # Longer than it takes a worker to count as silent.


class Worker:
    """One worker, which is replaced if it dies or hangs."""

    def __init__(self, make_worker: Callable[[], Executor]) -> None:
        self._make_worker = make_worker
        self._worker: Executor | None = None
        self._warm_up: Callable[[], object] | None = None
        self._closed = False
        self._failing = False  # From a worker's loss, or a failure to start one, until the next answer.
        self._ping: asyncio.Task[None] | None = None
        self.questions = 0

    def start(self, warm_up: Callable[[], object]) -> None:
        """So that the first to ask does not wait for the worker to load."""
        self._warm_up = warm_up
        with suppress(Busy):
            self._running()

    async def run(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Raises WorkerTimedOut if the worker hangs on this question. Those behind it go to the next worker."""
        if self.questions >= _MOST_QUESTIONS:
            raise Busy
        self.questions += 1
        try:
            for _ in range(2):
                worker = self._running()
                try:
                    answer = await asyncio.get_running_loop().run_in_executor(worker, partial(work, *args, **kwargs))
                except WorkerHung:
                    self._replace(worker)
                    raise WorkerTimedOut from None
                except BrokenExecutor:
                    self._replace(worker)
                else:
                    self._failing = False
                    return answer
            raise Busy
        finally:
            self.questions -= 1

    async def is_answering(self) -> bool:
        """Whether the worker is in order. An idle one is asked something, so one that is stuck is also replaced."""
        if not self.questions and (self._ping is None or self._ping.done()):
            self._ping = asyncio.create_task(self._ask_anything())
        if self._ping:
            await asyncio.wait([self._ping], timeout=PING_SECONDS)
        return not (self._failing or (isinstance(self._worker, ProcessWorker) and self._worker.is_silent))

    def close(self) -> None:
        self._closed = True
        self._drop_worker()

    async def _ask_anything(self) -> None:
        with suppress(Busy, WorkerTimedOut):
            await self.run(os.getpid)

    def _replace(self, lost: Executor) -> None:
        if lost is self._worker:
            log.warning("A worker of the coach has ended, and is replaced.")
            self._failing = True
            self._drop_worker()
            with suppress(Busy):
                self._running()

    def _drop_worker(self) -> None:
        if self._worker:
            self._worker.shutdown(wait=False, cancel_futures=True)
            self._worker = None

    def _running(self) -> Executor:
        if self._closed:
            raise Busy
        if self._worker is None:
            try:
                self._worker = self._make_worker()
            except OSError as error:
                log.warning("Cannot start a worker for the coach (%s). Check this host's limit on processes.", error)
                self._failing = True
                raise Busy from None
            if isinstance(self._worker, ProcessWorker):  # A thread could not be killed.
                self._worker.submit(allow_seconds, QUESTION_SECONDS)
            if self._warm_up:
                self._worker.submit(self._warm_up)
        return self._worker
