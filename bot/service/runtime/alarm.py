"""A timer for background work, set for the earliest moment that anyone has asked for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.store import StoreUnavailable

log = logging.getLogger(__name__)

_AFTER_A_BUG_SECONDS = 10


class Alarm:
    """A timer that runs `action`, never twice at once. The action is told how late the timer was.

    If the action finds the database unavailable, it runs again after `retry_seconds`.
    """

    def __init__(
        self, now: Callable[[], float], action: Callable[[float], Awaitable[None]], retry_seconds: float = 2
    ) -> None:
        self._now, self._action, self._retry_seconds = now, action, retry_seconds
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
        except StoreUnavailable:
            self.ring_by(self._now() + self._retry_seconds)
        except Exception:
            log.exception("A timed task failed, and will be tried again.")
            self.ring_by(self._now() + _AFTER_A_BUG_SECONDS)
        finally:
            self._running = None
            self._arm()
