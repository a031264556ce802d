"""Every interaction comes through here: it is admitted or not, its handler runs, and whatever fails is answered."""

from __future__ import annotations

import asyncio
import logging
import math
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec

import discord

from bot.core.chips import BadBet
from bot.core.rules import BadLimit
from bot.discord_ui import failures
from bot.discord_ui.failures import DELIVERY_ERRORS
from bot.discord_ui.interaction import RawInteraction
from bot.discord_ui.message_sync import MessageSync
from bot.discord_ui.pacer import Pacer
from bot.discord_ui.reply import Reply
from bot.discord_ui.rest import Rest
from bot.discord_ui.side_messages import SideMessages
from bot.discord_ui.throttle import Throttle
from bot.service import refusals
from bot.service.context import Effects
from bot.service.refusals import Refusal
from bot.service.runtime.discord_clock import JUMP_SECONDS, ticks
from bot.service.runtime.services import Services
from bot.store import CommitUnknown, StoreBusy, StoreUnavailable

log = logging.getLogger(__name__)

P = ParamSpec("P")

TOO_LATE_SECONDS = 2.5
BUSY_AFTER_SECONDS = 0.8
CROWD = 20  # With fewer waiting for our own work, a late interaction was held up on its way here, and not by us.
MOST_IN_FLIGHT = 3_000
_CROWDED_FOR_SECONDS = 1
_REMEMBERED_IDS = 10_000


class Dispatcher:
    def __init__(self, client: discord.Client, rest: Rest, services: Services) -> None:
        self.services = services
        pacer = Pacer(limited=not services.world.simulated, share=services.runner.peers.shards.share)
        self.messages = MessageSync(client, rest, services, pacer)
        self._side_messages = SideMessages(client, services.runner, pacer)
        self._throttle = Throttle()
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._serving: set[asyncio.Task[Any]] = set()
        self._working: set[asyncio.Task[Any]] = set()
        self._crowded_at = -math.inf
        self._closing = False
        services.runner.on_commit.append(self._follow)

    async def serve(
        self,
        interaction: RawInteraction,
        handler: Callable[Concatenate[Reply, P], Awaitable[None]],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        caller = interaction.caller
        if self._is_replayed(caller.interaction):
            return
        age = await self._age_of(caller.interaction)
        if age > TOO_LATE_SECONDS:
            log.debug("Interaction %d came %.1f seconds late, and is dropped.", caller.interaction, age)
            self.services.timekeeper.excuse_channel(caller.channel)
            self.services.meter.dropped()
            return
        created = ticks() - age
        task = asyncio.current_task()
        assert task is not None
        backlog = age if self._is_crowded() else 0
        reply = Reply(
            interaction,
            self.services,
            self.messages,
            age=age,
            backlog=backlog,
            on_answering=lambda: self._working.discard(task),
        )
        self._serving.add(task)
        try:
            try:
                await self._admit(caller.user, backlog)
                self._working.add(task)
                await handler(reply, *args, **kwargs)
            except Exception as error:
                if refusal := _refusal_for(error):
                    self.services.meter.refused(type(refusal).__name__)
                    await reply.refuse(refusal)
        except DELIVERY_ERRORS as error:
            log.info("Could not answer interaction %d (%s).", caller.interaction, failures.describe(error))
        finally:
            reply.close()
            self.services.meter.answered(ticks() - created)
            self._serving.discard(task)
            self._working.discard(task)

    async def drain(self, seconds: float) -> None:
        """Turn newcomers away, and finish what is in flight. What is left undrawn is drawn after the next start."""
        self._closing = True
        self.services.link.set_gateway(up=False)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while tasks := self._tasks():
                    await asyncio.wait(tasks)
        while tasks := self._tasks():
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def queue_lengths(self) -> dict[str, int]:
        return {
            "interactions": len(self._serving),
            "repaints": len(self.messages.tasks),
            "side_messages": len(self._side_messages.tasks),
        }

    def _tasks(self) -> set[asyncio.Task[Any]]:
        return {task for task in self._serving | self.messages.tasks | self._side_messages.tasks if not task.done()}

    def _follow(self, effects: Effects) -> None:
        for view in effects.redraws:
            self.messages.announce(view)
        for nudge in effects.nudges:
            self._side_messages.nudge(nudge)
        for leftover in effects.deletions:
            self._side_messages.delete(leftover)

    def _is_replayed(self, interaction_id: int) -> bool:
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > _REMEMBERED_IDS:
            self._seen.popitem(last=False)
        return False

    async def _age_of(self, interaction_id: int) -> float:
        clock, created = self.services.clock, ((interaction_id >> 22) + discord.utils.DISCORD_EPOCH) / 1000
        if not -JUMP_SECONDS < clock.age_of(created) <= TOO_LATE_SECONDS:
            # Either it is late, or our idea of the time is wrong. Discord's next answer says which.
            await self.services.link.confirm(asyncio.get_running_loop().time())
        clock.learn_from_id(created)
        return max(clock.age_of(created), 0)

    def _is_crowded(self) -> bool:
        now = asyncio.get_running_loop().time()
        if len(self._working) >= CROWD:
            self._crowded_at = now
        return now - self._crowded_at < _CROWDED_FOR_SECONDS

    async def _admit(self, user: int, backlog: float) -> None:
        if self._closing:
            raise refusals.Restarting
        if (wait := self._throttle.wait(user, asyncio.get_running_loop().time())) is None:
            raise refusals.TooFast
        if backlog > BUSY_AFTER_SECONDS or len(self._serving) > MOST_IN_FLIGHT:
            self.services.timekeeper.excuse()
            raise refusals.Busy
        if wait:
            await asyncio.sleep(wait)


def _refusal_for(error: Exception) -> Refusal | BadBet | BadLimit | None:
    if isinstance(error, Refusal | BadBet | BadLimit):
        return error
    if isinstance(error, CommitUnknown):
        return refusals.OutcomeUnknown()
    if isinstance(error, StoreUnavailable):
        return refusals.Busy() if isinstance(error, StoreBusy) else refusals.CannotSave()
    if not isinstance(error, DELIVERY_ERRORS):
        log.error("An interaction failed.", exc_info=error)
        return refusals.Unexpected()
    if isinstance(error, discord.HTTPException) and failures.is_our_fault(error):
        log.error("Discord refused a message of ours: %s", error.text)
    else:
        log.info("An answer was lost (%s).", failures.describe(error))
    return None if failures.is_token_spent(error) or isinstance(error, TimeoutError) else refusals.NotShown()
