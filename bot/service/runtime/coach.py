"""Runs slow, pure work in a process of its own, so that no press waits for it."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar

from bot.service.refusals import Busy

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_MOST_QUESTIONS = 200


class Coach:
    """One worker, which is replaced if it dies."""

    def __init__(self, make_worker: Callable[[], Executor]) -> None:
        self._make_worker = make_worker
        self._worker: Executor | None = None
        self._warm_up: Callable[[], object] | None = None
        self._closed = False
        self.questions = 0

    def start(self, warm_up: Callable[[], object]) -> None:
        """So that the first to ask does not wait for the worker to load."""
        self._warm_up = warm_up
        with suppress(Busy):
            self._running()

    async def think(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        if self.questions >= _MOST_QUESTIONS:
            raise Busy
        self.questions += 1
        try:
            for _ in range(2):
                worker = self._running()
                try:
                    return await asyncio.get_running_loop().run_in_executor(worker, partial(work, *args, **kwargs))
                except BrokenExecutor:
                    if worker is self._worker:
                        log.warning("A worker of the coach died, and is replaced.")
                        self._drop_worker()
            raise Busy
        finally:
            self.questions -= 1

    def close(self) -> None:
        self._closed = True
        self._drop_worker()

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
                raise Busy from None
            if self._warm_up:
                self._worker.submit(self._warm_up)
        return self._worker
