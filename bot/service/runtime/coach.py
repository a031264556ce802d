"""Runs slow, pure work in a process of its own, so that no press waits for it."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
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
        self.questions = 0

    def start(self, warm_up: Callable[[], object]) -> None:
        """So that the first to ask does not wait for the worker to load."""
        self._warm_up = warm_up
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
                        self.close()
            raise Busy
        finally:
            self.questions -= 1

    def close(self) -> None:
        if self._worker:
            self._worker.shutdown(wait=False, cancel_futures=True)
            self._worker = None

    def _running(self) -> Executor:
        if self._worker is None:
            self._worker = self._make_worker()
            if self._warm_up:
                self._worker.submit(self._warm_up)
        return self._worker
