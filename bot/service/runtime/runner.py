"""Runs service functions. Owns what they may not: transactions, time, entropy and the coach's thread."""

from __future__ import annotations

import asyncio
import logging
import secrets
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from bot.core import FairShoe
from bot.service import expiry
from bot.service.context import ShoeMaker, Tx
from bot.service.runtime.alarm import Alarm
from bot.service.runtime.grader import Grader
from bot.service.views import Screen
from bot.store import Db, StoreBusy, StoreUnavailable, config
from bot.store.sqlite.connection import Store

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_RETRY_SECONDS = 2
_JUMP_SECONDS = 20  # Time that is off by more than this means that the machine slept, or its clock was set.
_MOST_QUESTIONS = 100


@dataclass(frozen=True)
class World:
    """All that differs between real play, the demo and a test."""

    now: Callable[[], float]
    new_secret: Callable[[], bytes] = field(default=partial(secrets.token_bytes, 32))
    make_shoe: ShoeMaker = FairShoe
    make_coach: Callable[[], Executor] = field(default=partial(ThreadPoolExecutor, 1, "coach"))
    grading_delay_seconds: float = 30


class Casino:
    """`announce` is given each screen that changed without a press on its own message."""

    def __init__(self, store: Store, world: World, announce: Callable[[Screen], None]) -> None:
        self._store, self._world, self._announce = store, world, announce
        self._coach = world.make_coach()
        self._questions = 0
        self._latest = 0.0
        self._hash_key = b""
        self._clock = Alarm(world.now, self._tick)
        self.grader = Grader(self, world.now, world.grading_delay_seconds)
        self._paused = True
        self._was_down = True
        self._store_failing = False

    async def __aenter__(self) -> Casino:
        self._hash_key = await self._store.read(lambda db: config.meta(db, "hash_key"))
        self.grader.schedule()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._clock.close()
        await self.grader.close()
        self._coach.shutdown(wait=False, cancel_futures=True)

    async def write(self, action: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        now = self._world.now()  # Here, since a simulated clock is not seen from the database's thread.
        if now < self._latest - _JUMP_SECONDS:  # The clock was set back, which would stretch every deadline.
            self._was_down = True
            self._clock.ring_by(now)
        self._latest = now

        def work(db: Db) -> tuple[Tx, T]:
            tx = self._tx(db, now)
            return tx, action(tx, *args, **kwargs)

        try:
            tx, result = await self._store.write(work)
        except StoreUnavailable as error:
            if not isinstance(error, StoreBusy):
                self._note_failure(error)
            raise
        if self._store_failing:
            self._store_failing = False
            log.info("The database works again.")
        if tx.alarm is not None:
            self._clock.ring_by(tx.alarm)
        if tx.settled:
            self.grader.schedule()
        for screen in tx.announcements:
            self._announce(screen)
        if tx.erased:
            await self._store.scrub()
        return result

    async def read(self, query: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        now = self._world.now()
        return await self._store.read(lambda db: query(self._tx(db, now), *args, **kwargs))

    async def think(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run slow, pure work off the event loop."""
        if self._questions >= _MOST_QUESTIONS:
            raise StoreBusy
        self._questions += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._coach, partial(work, *args, **kwargs))
        finally:
            self._questions -= 1

    def pause_clocks(self) -> None:
        """Players cannot reach us, so nobody's time may run out."""
        self._paused = True

    def run_clocks(self, *, after_downtime: bool) -> None:
        self._paused = False
        self._was_down |= after_downtime
        self._clock.ring_by(self._world.now())

    def _tx(self, db: Db, now: float) -> Tx:
        return Tx(db, now, self._world.new_secret, self._world.make_shoe, self._hash_key)

    def _note_failure(self, error: StoreUnavailable) -> None:
        self._was_down = True  # Somebody could not play, so nobody's time may count.
        self._clock.ring_by(self._world.now() + _RETRY_SECONDS)
        if not self._store_failing:
            self._store_failing = True
            log.warning("Cannot write to the database (%s). Check free space, and programs that lock it.", error)

    async def _tick(self, late: float) -> None:
        if self._paused:
            return
        after_downtime, self._was_down = self._was_down or abs(late) > _JUMP_SECONDS, False
        try:
            await self.write(expiry.tick, after_downtime)
        except StoreUnavailable:
            self._was_down |= after_downtime
            self._clock.ring_by(self._world.now() + _RETRY_SECONDS)
