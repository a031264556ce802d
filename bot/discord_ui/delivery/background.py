"""Tasks that nobody awaits."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, TypeVar

T = TypeVar("T", bound=Hashable)


class BackgroundTasks(set[asyncio.Task[None]]):
    """The tasks that are still running, so that they can be counted, and finished before a stop."""

    def __init__(self) -> None:
        super().__init__()
        self._subjects: set[Hashable] = set()

    def start_once(self, work: Callable[[T], Coroutine[Any, Any, None]], subject: T) -> None:
        """Start `work(subject)`, unless a task is still at work on that subject."""

        async def run() -> None:
            try:
                await work(subject)
            finally:
                self._subjects.discard(subject)

        if subject not in self._subjects:
            self._subjects.add(subject)
            self.start(run())

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self.add(task)
        task.add_done_callback(self.discard)
        return task
