"""Runs slow work in a process of its own, so that no press waits for it."""

import asyncio
import logging
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from contextlib import suppress
from functools import partial
from typing import NamedTuple, ParamSpec, TypeVar

from bot.service.refusals import Busy, WorkerTimedOut
from bot.service.runtime.process_worker import ProcessWorker, WorkerHung, configure

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_MOST_QUESTIONS = 200
PING_SECONDS = 2.0  # Longer than it takes a worker to count as silent.


class Duty(NamedTuple):
    """A kind of work: how long one question may take, how far it gives way, and how long its process waits for more."""

    question_seconds: float
    niceness: int
    idle_seconds: float


FOR_PLAYERS = Duty(question_seconds=12, niceness=0, idle_seconds=60)
IN_BACKGROUND = Duty(question_seconds=90, niceness=10, idle_seconds=30)


class Worker:
    """One worker process. It starts when there is work, ends when there is none, and is replaced if it fails."""

    def __init__(self, make_executor: Callable[[], Executor], duty: Duty = FOR_PLAYERS) -> None:
        self._make_executor, self._duty = make_executor, duty
        self._executor: Executor | None = None
        self._closed = False
        self._works: bool | None = None  # Whether the latest question was answered. None before the first.
        self._wanted_until = 0.0
        self._idle_timer: asyncio.TimerHandle | None = None
        self._ping: asyncio.Task[None] | None = None
        self.questions = 0

    async def run(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Raises WorkerTimedOut if the worker hangs on this question. Those behind it go to the next worker."""
        return await self._ask(partial(work, *args, **kwargs), self._duty.idle_seconds)

    async def is_answering(self) -> bool:
        """Whether the worker is in order. Asking this does not keep its process alive.

        An idle process is pinged, so that one which is stuck is replaced. With no process, one is started for the ping
        only if none has answered yet, or the last one failed.
        """
        in_doubt = self._executor is not None or not self._works
        if in_doubt and not self.questions and (self._ping is None or self._ping.done()):
            self._ping = asyncio.create_task(self._ask_anything())
        if self._ping:
            await asyncio.wait([self._ping], timeout=PING_SECONDS)
        is_silent = isinstance(self._executor, ProcessWorker) and self._executor.is_silent
        return self._works is not False and not is_silent

    def close(self) -> None:
        self._closed = True
        self._end_process()

    async def _ask(self, work: Callable[[], T], stay_seconds: float) -> T:
        if self.questions >= _MOST_QUESTIONS:
            raise Busy
        loop = asyncio.get_running_loop()
        self.questions += 1
        if self._idle_timer:
            self._idle_timer.cancel()
        try:
            for _ in range(2):
                executor = self._started()
                try:
                    answer = await loop.run_in_executor(executor, work)
                except WorkerHung:
                    self._note_loss(executor)
                    raise WorkerTimedOut from None
                except BrokenExecutor:
                    self._note_loss(executor)
                else:
                    self._works = True
                    return answer
            raise Busy
        finally:
            self.questions -= 1
            self._wanted_until = max(self._wanted_until, loop.time() + stay_seconds)
            if not self.questions and isinstance(self._executor, ProcessWorker):
                self._idle_timer = loop.call_at(self._wanted_until, self._end_process)

    async def _ask_anything(self) -> None:
        with suppress(Busy, WorkerTimedOut):
            await self._ask(os.getpid, stay_seconds=0)

    def _note_loss(self, lost: Executor) -> None:
        if lost is self._executor:
            log.warning("A worker process was lost, and will be replaced.")
            self._works = False
            self._end_process()

    def _end_process(self) -> None:
        if self._executor:
            self._executor.shutdown(wait=False, cancel_futures=True)
            self._executor = None

    def _started(self) -> Executor:
        if self._closed:
            raise Busy
        if self._executor is None:
            try:
                self._executor = self._make_executor()
            except OSError as error:
                log.warning("Cannot start a worker process (%s). Check this host's limit on processes.", error)
                self._works = False
                raise Busy from None
            if isinstance(self._executor, ProcessWorker):  # The demo's thread could be neither killed nor niced.
                self._executor.submit(configure, self._duty.question_seconds, self._duty.niceness)
        return self._executor
