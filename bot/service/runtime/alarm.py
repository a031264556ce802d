"""One timer, armed for the earliest moment asked for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

log = logging.getLogger(__name__)

_RETRY_SECONDS = 10


class Alarm:
    """Runs `action` at that moment, never twice at once. The action is told how late it is."""

    def __init__(self, now: Callable[[], float], action: Callable[[float], Awaitable[None]]) -> None:
        self._now, self._action = now, action
        self._due: float | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._running: asyncio.Task[None] | None = None
        self._armed_offset = 0.0
        self._closed = False

    @property
    def ringing(self) -> bool:
        return self._running is not None

    def ring_by(self, moment: float) -> None:
        if self._due is None or moment < self._due:
            self._due = moment
        elif abs(self._clock_offset() - self._armed_offset) < 1:
            return
        self._arm()

    async def close(self) -> None:
        self._closed = True
        self._arm()
        if self._running:
            self._running.cancel()
            await asyncio.wait([self._running])

    def _clock_offset(self) -> float:
        """Timers run on the loop's clock. If this changes, ours was set, and the timer is wrong."""
        return self._now() - asyncio.get_running_loop().time()

    def _arm(self) -> None:
        self._armed_offset = self._clock_offset()
        if self._timer:
            self._timer.cancel()
        if self._due is not None and not self._running and not self._closed:
            # The margin keeps a timer that fires a hair early from finding nothing due.
            delay = max(0.0, self._due - self._now()) + 0.001 * (self._due > self._now())
            self._timer = asyncio.get_running_loop().call_later(delay, self._ring, self._due)

    def _ring(self, due: float) -> None:
        self._due = None
        self._running = asyncio.create_task(self._run(self._now() - due))

    async def _run(self, late: float) -> None:
        try:
            await self._action(late)
        except Exception:
            log.exception("A timed task failed, and will be tried again.")
            self.ring_by(self._now() + _RETRY_SECONDS)
        finally:
            self._running = None
            self._arm()
