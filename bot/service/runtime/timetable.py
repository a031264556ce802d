"""Runs what servers have scheduled, at its time or as soon after as the bot can reach Discord."""

import asyncio
import logging
from collections.abc import Callable

from bot.service.context import Effects, Tx
from bot.service.management import casino_channel, game_night
from bot.service.runtime.alarm import Alarm
from bot.service.runtime.connectivity import Connectivity
from bot.service.runtime.discord_clock import ticks
from bot.service.runtime.runner import Runner
from bot.store import Db, Lock, StoreUnavailable, casino_channels, game_nights
from bot.store.shards import Shards

log = logging.getLogger(__name__)

_SERVERS_AT_ONCE = 50
_AFTER_A_BUG_SECONDS = 60

# Gives the soonest few times, each with its server.
Soonest = Callable[[Db, Shards, int], list[tuple[float, int]]]


class Timetable:
    """One timer for one weekly job. `run_if_due` must move a server's time on in the transaction that does the job."""

    def __init__(
        self, runner: Runner, connectivity: Connectivity, soonest: Soonest, run_if_due: Callable[[Tx, int], None]
    ) -> None:
        self._runner, self._connectivity, self._soonest, self._run_if_due = runner, connectivity, soonest, run_if_due
        self._alarm = Alarm(runner.now, self._tick)
        runner.on_commit.append(self._after_commit)

    def resume(self) -> None:
        """After a start, an outage, or a jump in the time."""
        self._alarm.ring_now()

    async def close(self) -> None:
        await self._alarm.close()

    def _after_commit(self, effects: Effects) -> None:
        if effects.timetable_changed:
            self._alarm.ring_now()

    async def _tick(self, _late: float) -> None:
        if not self._connectivity.gateway_up:  # It resumes when that is back.
            return
        soonest = await self._runner.read(lambda tx: self._soonest(tx.db, tx.shards, _SERVERS_AT_ONCE))
        if not soonest:
            return
        # Discord's answer also sets our clock, so a host's wrong one neither brings a week forward nor skips it.
        if await self._connectivity.confirm(ticks() - 1):
            await self._run_due(soonest)
        else:
            self._alarm.ring_by(self._runner.now() + self._connectivity.retry_seconds)

    async def _run_due(self, soonest: list[tuple[float, int]]) -> None:
        for due_at, guild in soonest:
            if due_at > self._runner.now():
                self._alarm.ring_by(due_at)
                return
            try:
                await self._runner.write(Lock(guild=guild), self._run_if_due, guild)
            except StoreUnavailable:
                raise
            except Exception:  # It must not hold up the other servers.
                log.exception("A weekly job failed for server %d, and will be tried again.", guild)
                self._alarm.ring_by(self._runner.now() + _AFTER_A_BUG_SECONDS)
            else:
                self._alarm.ring_now()  # For its next time, and for the servers after these.
            await asyncio.sleep(0)


def timetables(runner: Runner, connectivity: Connectivity) -> list[Timetable]:
    return [
        Timetable(runner, connectivity, game_nights.soonest, game_night.open_if_due),
        Timetable(runner, connectivity, casino_channels.soonest, casino_channel.announce_if_due),
    ]
