"""Closes each server's cup when its week ends, or as soon after that as the bot runs."""

import asyncio
import logging
from contextlib import suppress

from bot.service.context import Effects
from bot.service.game.contests import cup_closing
from bot.service.game.contests.cup_closing import ClosingStep
from bot.service.refusals import RoundSetAside
from bot.service.runtime.alarm import Alarm
from bot.service.runtime.grader import Grader
from bot.service.runtime.runner import Runner
from bot.store import Lock, StoreUnavailable
from bot.store.cups import Cup

log = logging.getLogger(__name__)

_RETRY_SECONDS = 6
_CATCH_UP_SECONDS = 1.5


class CupCloser:
    """One timer, armed for the end of the earliest week that has an open cup."""

    def __init__(self, runner: Runner, grader: Grader) -> None:
        self._runner, self._grader = runner, grader
        self._alarm = Alarm(runner.now, self._ring, _RETRY_SECONDS)
        runner.on_commit.append(self._after_commit)

    def resume(self) -> None:
        """Take up whatever a kill or a jump in the time has left."""
        self._alarm.ring_now()

    async def close(self) -> None:
        await self._alarm.close()

    async def catch_up(self, guild: int) -> None:
        """Close a server's finished weeks before they are shown, if that can be done quickly."""
        with suppress(TimeoutError, StoreUnavailable):
            async with asyncio.timeout(_CATCH_UP_SECONDS):
                for cup in await self._runner.read(cup_closing.due):
                    if cup.guild == guild:
                        await self._close_cup(cup)

    def _after_commit(self, effects: Effects) -> None:
        if effects.cup_ends is not None:
            self._alarm.ring_by(effects.cup_ends)

    async def _ring(self, _late: float) -> None:
        for cup in await self._runner.read(cup_closing.due):
            try:
                await self._close_cup(cup)
            except StoreUnavailable:
                raise
            except Exception:  # It must not hold up the other servers.
                log.exception("The cup of server %d could not be closed, and will be tried again.", cup.guild)
        if (due := await self._runner.read(cup_closing.next_due)) is not None:
            now = self._runner.now()
            self._alarm.ring_by(due if due > now else now + _RETRY_SECONDS)

    async def _close_cup(self, cup: Cup) -> None:
        """It stays open if the coach is far behind."""
        if await self._take_steps(cup) is ClosingStep.WAITS_FOR_GRADES:
            await self._grader.catch_up()
            await self._take_steps(cup)

    async def _take_steps(self, cup: Cup) -> ClosingStep:
        progress = ClosingStep.MORE
        while progress is ClosingStep.MORE:
            try:
                progress = await self._runner.write(Lock(guild=cup.guild), cup_closing.step, cup.id)
            except RoundSetAside:  # That hand is now void, so the next step gets past it.
                await asyncio.sleep(0)
        return progress
