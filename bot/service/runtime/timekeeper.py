"""Runs the sessions' clocks, and only while players can reach us.

Time in which they could not is never counted: `ReachableSince` says since when they have been able to, and a clock that
started before that starts again.
"""

import asyncio
import logging
import math

from bot.service.context import Effects
from bot.service.game import expiry
from bot.service.game.expiry import ReachableSince
from bot.service.refusals import RoundSetAside
from bot.service.runtime.alarm import Alarm
from bot.service.runtime.connectivity import BRIEF_SECONDS, Connectivity
from bot.service.runtime.discord_clock import ticks
from bot.service.runtime.runner import Runner
from bot.service.settings import NUMBERS
from bot.store import Lock, StoreUnavailable

log = logging.getLogger(__name__)

FRESH_SECONDS = 1.0
_LONGEST_CLOCK_SECONDS = NUMBERS["solo_seconds"].high
# While a clock runs, we check that Discord answers. The gap between checks is a tenth of the time that the
# nearest clock has left, kept within these bounds.
_SHORTEST_WATCH_SECONDS, _LONGEST_WATCH_SECONDS = 1.5, 30


class Timekeeper:
    """The timer behind every game's clock. It wakes each session that is due, once it knows that Discord answers."""

    def __init__(self, runner: Runner, connectivity: Connectivity, *, keep_watch: bool) -> None:
        self._runner, self._connectivity, self._keep_watch = runner, connectivity, keep_watch
        self._alarm, self._watch = Alarm(runner.now, self._tick), Alarm(runner.now, self._check_connectivity)
        self._since = 0.0
        self._by_channel: dict[int, float] = {}
        self._recovering = False
        self._logged: set[int] = set()
        runner.on_commit.append(self._after_commit)
        runner.on_failure.append(self.note_outage)

    def note_outage(self) -> None:
        """Players could not reach us just now."""
        self._since, self._by_channel = self._runner.now(), {}

    def note_outage_in(self, channel: int) -> None:
        now = self._runner.now()
        self._by_channel = {each: at for each, at in self._by_channel.items() if at > now - _LONGEST_CLOCK_SECONDS}
        self._by_channel[channel] = now

    def resume(self, brief: bool = False) -> None:
        """After a start, an outage, or a jump in the time."""
        if not brief:
            self.note_outage()
            self._recovering = True
        self._alarm.ring_now()
        if self._keep_watch:
            self._watch.ring_now()

    async def close(self) -> None:
        await self._alarm.close()
        await self._watch.close()

    def _after_commit(self, effects: Effects) -> None:
        if effects.session_wake is not None:
            self._alarm.ring_by(effects.session_wake)
            if self._keep_watch:
                self._watch.ring_by(self._runner.now() + self._watch_seconds())

    async def _tick(self, late: float) -> None:
        if late > BRIEF_SECONDS:  # The process stood still.
            self.note_outage()
        if not self._connectivity.gateway_up:
            return
        recovering, self._recovering = self._recovering, False
        try:
            if recovering:
                unfinished = await self._runner.write(Lock(), expiry.recover)
                await self._runner.write_each(unfinished, expiry.wake_soon)
            if due := await self._runner.write(Lock(), expiry.due):
                await self._wake_all(due)
        except StoreUnavailable:
            self._recovering |= recovering
            raise

    async def _wake_all(self, due: list[tuple[Lock, int]]) -> None:
        reachable = await self._connectivity.confirm(ticks() - FRESH_SECONDS)
        if not (reachable and self._connectivity.gateway_up):
            self._alarm.ring_by(self._runner.now() + self._connectivity.retry_seconds)
            return
        if grace := self._connectivity.grace_seconds:
            self._alarm.ring_by(self._runner.now() + grace)
            return
        await asyncio.gather(*(self._wake(session, lock) for lock, session in due))
        self._alarm.ring_now()

    async def _wake(self, session: int, lock: Lock) -> None:
        """Each is a transaction of its own, so that one which fails holds up no other."""
        try:
            await self._runner.write(
                lock, lambda tx: expiry.wake(tx, session, ReachableSince(self._since, self._by_channel))
            )
        except RoundSetAside:
            pass
        except StoreUnavailable:
            raise
        except Exception:
            if session not in self._logged:
                self._logged.add(session)
                log.exception("The clock of session %d failed. It is tried again each minute.", session)
            await self._runner.write(lock, expiry.postpone, session)

    async def _check_connectivity(self, late: float) -> None:
        if late > BRIEF_SECONDS:
            self.note_outage()
        if self._connectivity.gateway_up and self._seconds_left() <= _LONGEST_CLOCK_SECONDS + _LONGEST_WATCH_SECONDS:
            reachable = await self._connectivity.confirm(ticks() - self._watch_seconds() / 2)
            self._watch.ring_by(
                self._runner.now() + (self._watch_seconds() if reachable else self._connectivity.retry_seconds)
            )

    def _seconds_left(self) -> float:
        if self._alarm.due is None:
            return 0 if self._alarm.ringing else math.inf
        return self._alarm.due - self._runner.now()

    def _watch_seconds(self) -> float:
        return min(max(self._seconds_left() / 10, _SHORTEST_WATCH_SECONDS), _LONGEST_WATCH_SECONDS)
