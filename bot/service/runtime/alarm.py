"""One timer, armed for the earliest moment asked for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

log = logging.getLogger(__name__)

_RETRY_SECONDS = 10


class Alarm:
    """Runs `action` at that moment, never twice at once. The action is told how late the timer was."""

    def __init__(self, now: Callable[[], float], action: Callable[[float], Awaitable[None]]) -> None:
        self._now, self._action = now, action
        self.due: float | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._running: asyncio.Task[None] | None = None
        self._closed = False

    @property
    def ringing(self) -> bool:
        return self._running is not None

    def ring_by(self, moment: float) -> None:
        if self.due is None or moment < self.due:
            self.due = moment
            self._arm()

    def ring_now(self) -> None:
        """Also for when the clock has been set, which makes the timer wrong."""
        self.due = self._now()
        self._arm()

    async def close(self) -> None:
        self._closed = True
        self._arm()
        if self._running:
            self._running.cancel()
            await asyncio.wait([self._running])

    def _arm(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self.due is not None and not self._running and not self._closed:
            loop, wait = asyncio.get_running_loop(), self.due - self._now()
            if wait > 0:  # The margin keeps a timer that fires a hair early from finding nothing due.
                self._timer = loop.call_later(wait + 0.001, self._ring, loop.time() + wait)
            else:
                self._ring(loop.time())

    def _ring(self, expected: float) -> None:
        self.due = None
        self._running = asyncio.create_task(self._run(asyncio.get_running_loop().time() - expected))

    async def _run(self, late: float) -> None:
        try:
            await self._action(late)
        except Exception:
            log.exception("A timed task failed, and will be tried again.")
            self.ring_by(self._now() + _RETRY_SECONDS)
        finally:
            self._running = None
            self._arm()
