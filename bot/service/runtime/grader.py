"""Works through the rounds that wait to be graded, without getting in the way of play."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from typing import TYPE_CHECKING

from bot.service import grading
from bot.service.runtime.alarm import Alarm
from bot.store import StoreUnavailable

if TYPE_CHECKING:
    from bot.service.runtime.runner import Casino

log = logging.getLogger(__name__)

_CATCH_UP_SECONDS = 1.0
_SLOW_SECONDS = 0.02
_ROUNDS_AT_ONCE = 5  # So that a hint never waits behind a whole batch.


class Grader:
    def __init__(self, casino: Casino, now: Callable[[], float], delay_seconds: float) -> None:
        self._casino, self._now, self._delay_seconds = casino, now, delay_seconds
        self._alarm = Alarm(now, self._work_in_background)
        self._turn = asyncio.Lock()

    def schedule(self) -> None:
        self._alarm.ring_by(self._now() + self._delay_seconds)

    async def close(self) -> None:
        await self._alarm.close()

    async def catch_up(self) -> None:
        """Bring accuracy up to date before it is shown, if that can be done quickly."""
        if self._alarm.ringing:
            return  # It is being done, at a pace that spares the other players.
        try:
            async with asyncio.timeout(_CATCH_UP_SECONDS), self._turn:
                while await self._grade_batch(rest=0):
                    pass
        except (TimeoutError, StoreUnavailable):
            log.debug("Grades are shown with a lag.")

    async def _work_in_background(self, _late: float) -> None:
        try:
            while await self._grade_batch(rest=2):
                pass
        except StoreUnavailable:
            self.schedule()

    async def _grade_batch(self, rest: float) -> bool:
        """After slow rounds, pauses for `rest` times as long. Returns whether more may be waiting."""
        clock, graded = asyncio.get_running_loop().time, []
        rows = await self._casino.read(grading.next_batch)
        for first in range(0, len(rows), _ROUNDS_AT_ONCE):
            began = clock()
            graded += await self._casino.think(grading.assess, rows[first : first + _ROUNDS_AT_ONCE])
            if rest and (taken := clock() - began) > _SLOW_SECONDS:
                await asyncio.sleep(rest * taken)
        if graded:
            await self._casino.write(grading.save, graded)
        return len(graded) == grading.BATCH
