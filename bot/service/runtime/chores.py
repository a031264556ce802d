"""Background work: the steps of a season, an import or an upgrade, deleting expired data, emptying SQLite's log."""

import asyncio
from contextlib import suppress

from bot.service.context import Effects
from bot.service.management import balance_import, privacy, seasons
from bot.service.refusals import RoundSetAside
from bot.service.runtime import old_entries, old_rare_hands
from bot.service.runtime.alarm import Alarm
from bot.service.runtime.runner import Runner
from bot.store import Lock
from bot.store.periods import Span, week_began

_RETRY_SECONDS = 6


class Chores:
    """A timer for each kind of background work. Most are rung by the commit that leaves them something to do."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._seasons = Alarm(runner.now, self._step_seasons, _RETRY_SECONDS)
        self._imports = Alarm(runner.now, self._step_imports, _RETRY_SECONDS)
        self._holds = Alarm(runner.now, self._purge_expired, _RETRY_SECONDS)
        self._scrub = Alarm(runner.now, self._scrub_log, _RETRY_SECONDS)
        self._upgrade = Alarm(runner.now, lambda _: old_entries.read_all(runner), _RETRY_SECONDS)
        self._weekly = Alarm(runner.now, self._delete_old_rare_hands, _RETRY_SECONDS)
        self._alarms = self._seasons, self._imports, self._holds, self._scrub, self._upgrade, self._weekly
        runner.on_commit.append(self._after_commit)

    def resume(self) -> None:
        """Take up whatever a kill or a jump in the time has left."""
        for alarm in self._alarms:
            alarm.ring_now()

    async def close(self) -> None:
        for alarm in self._alarms:
            await alarm.close()

    async def scrub(self) -> None:
        if not await self._runner.store.scrub():
            self._scrub.ring_by(self._runner.now() + _RETRY_SECONDS)

    def _after_commit(self, effects: Effects) -> None:
        if effects.season_starting:
            self._seasons.ring_now()
        if effects.importing:
            self._imports.ring_now()
        if effects.next_expiry is not None:
            self._holds.ring_by(effects.next_expiry)
        if effects.erased:
            self._scrub.ring_now()

    async def _step_seasons(self, _late: float) -> None:
        while starting := await self._runner.read(seasons.starting):
            for guild in starting:
                with suppress(RoundSetAside):
                    await self._runner.write(Lock(guild=guild), seasons.step, guild)
                await asyncio.sleep(0)

    async def _step_imports(self, _late: float) -> None:
        for each in await self._runner.read(balance_import.under_way):
            # Confirm has done this, unless it was an earlier release's.
            with suppress(RoundSetAside):
                await self._runner.write(Lock(guild=each.guild), balance_import.set_players_in_games, each)
        while under_way := await self._runner.read(balance_import.under_way):
            for each in under_way:
                await self._runner.write(Lock(guild=each.guild), balance_import.step, each)
                await asyncio.sleep(0)

    async def _purge_expired(self, _late: float) -> None:
        await self._runner.write(Lock(), privacy.purge_expired)

    async def _delete_old_rare_hands(self, _late: float) -> None:
        week = Span.WEEK.period(self._runner.now())
        await old_rare_hands.delete_all(self._runner, week)
        self._weekly.ring_by(week_began(week + 1))

    async def _scrub_log(self, _late: float) -> None:
        await self.scrub()
