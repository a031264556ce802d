"""Works through the rounds that wait to be graded, without getting in the way of play."""

import asyncio
import logging

from bot.service.context import Effects
from bot.service.learning import grading
from bot.service.refusals import Busy, RoundSetAside, WorkerTimedOut
from bot.service.runtime.alarm import Alarm
from bot.service.runtime.crowd import Crowd
from bot.service.runtime.runner import Runner
from bot.service.runtime.worker import Worker
from bot.service.views import View, play_of
from bot.store import DamagedRound, StoreUnavailable

log = logging.getLogger(__name__)

_CATCH_UP_SECONDS = 1.8  # Enough for a worker to start.


class Grader:
    """Grades finished rounds in batches, in the background worker."""

    def __init__(self, runner: Runner, worker: Worker, crowd: Crowd, delay_seconds: float) -> None:
        self._runner, self._worker, self._crowd, self._delay_seconds = runner, worker, crowd, delay_seconds
        self._alarm = Alarm(runner.now, self._work_in_background, delay_seconds)
        self._turn = asyncio.Lock()
        self._may_earn_badge: set[int] = set()  # Rounds, until they are graded.
        runner.on_commit.append(self._after_commit)

    def schedule(self) -> None:
        self._alarm.ring_by(self._runner.now() + self._delay_seconds)

    async def close(self) -> None:
        await self._alarm.close()

    async def catch_up(self) -> None:
        """Bring accuracy up to date before it is shown, if that can be done quickly."""
        try:
            async with asyncio.timeout(_CATCH_UP_SECONDS):
                if await self._runner.read(grading.is_nearly_done):
                    await self._grade_all()
        except (TimeoutError, StoreUnavailable, Busy, WorkerTimedOut):
            log.debug("Grades are shown with a lag.")

    def may_add_badge(self, view: View) -> bool:
        """Whether this shows a result whose grade is yet to come, and may earn a badge."""
        return bool(self._may_earn_badge and (play := play_of(view)) and play.id in self._may_earn_badge)

    def _after_commit(self, effects: Effects) -> None:
        self._may_earn_badge.update(effects.grade_first)
        if effects.grade_first and not self._crowd.is_large:
            self._alarm.ring_now()
        elif effects.settled:
            self.schedule()

    async def _work_in_background(self, _late: float) -> None:
        try:
            await self._grade_all(gives_way=True)
        except (Busy, WorkerTimedOut):
            self.schedule()

    async def _grade_all(self, *, gives_way: bool = False) -> None:
        async with self._turn:
            while await self._grade_batch():
                if gives_way and self._crowd.is_large:
                    self.schedule()
                    return

    async def _grade_batch(self) -> bool:
        """Returns whether more may be waiting."""
        try:
            rows = await self._runner.read(grading.next_batch)
            marks = await self._worker.run(grading.assess, rows) if rows else []
        except DamagedRound as damaged:
            await self._runner.set_aside(damaged)
            return True
        except RoundSetAside:
            return True
        # Under each round's lock, since a reset changes the same rows in another order, and the two could deadlock.
        await self._runner.write_each(zip((row.lock for row in rows), marks, strict=True), grading.save)
        self._may_earn_badge.difference_update(row.id for row in rows)
        return len(marks) == grading.BATCH
