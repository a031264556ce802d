"""Runs slow, pure work off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from typing import ParamSpec, TypeVar

from bot.service.refusals import Busy

P = ParamSpec("P")
T = TypeVar("T")

_MOST_QUESTIONS = 100


class Coach:
    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._questions = 0

    async def think(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        if self._questions >= _MOST_QUESTIONS:
            raise Busy
        self._questions += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._executor, partial(work, *args, **kwargs))
        finally:
            self._questions -= 1

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)
