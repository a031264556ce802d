"""Admitting or refusing each command and press, and answering whatever fails in its handler."""

from __future__ import annotations

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import discord

from bot.core.chips import BadBet
from bot.core.rules import BadLimit
from bot.discord_ui import deadlines, failures
from bot.discord_ui.caller import chat_of
from bot.discord_ui.delivery.announcer import Announcer
from bot.discord_ui.delivery.http_trace import HttpTrace
from bot.discord_ui.delivery.message_sync import MessageSync
from bot.discord_ui.delivery.pacer import Pacer
from bot.discord_ui.delivery.side_messages import SideMessages
from bot.discord_ui.failures import DELIVERY_ERRORS
from bot.discord_ui.reply import Reply
from bot.discord_ui.throttle import Throttle
from bot.service import refusals
from bot.service.context import Effects
from bot.service.refusals import Refusal
from bot.service.runtime.discord_clock import JUMP_SECONDS, ticks
from bot.service.runtime.services import Services
from bot.store import CommitUnknown, StoreBusy, StoreUnavailable

log = logging.getLogger(__name__)

MOST_IN_FLIGHT = 3_000
_REMEMBERED_IDS = 10_000


@dataclass(slots=True)
class _Admitted:
    """An interaction that is being handled. Its times are on the event loop's clock."""

    task: asyncio.Task[Any]
    created: float
    queued: float  # Since when it has waited behind a crowd.
    reply: Reply | None = None


class Dispatcher:
    """Admits interactions, gives each its `Reply`, and has the effects of each commit drawn."""

    def __init__(self, client: discord.Client, services: Services, trace: HttpTrace) -> None:
        self.services, self._trace = services, trace
        pacer = Pacer(limited=not services.environment.simulated, share=services.runner.peers.shards.share)
        self.messages = MessageSync(client, services, pacer)
        self._side_messages = SideMessages(client, services.runner, pacer)
        self._announcer = Announcer(client, services, pacer)
        self._throttle = Throttle()
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._admitted: dict[int, _Admitted] = {}
        self._closing = False
        services.runner.on_commit.append(self._after_commit)

    async def admit(self, interaction: discord.Interaction[Any]) -> bool:
        """Whether to handle this, in the present task. If not, it has been refused or can no longer be answered."""
        if self._is_replayed(interaction.id):
            return False
        age, crowd = await self._age_of(interaction), self.services.crowd
        if age > deadlines.TOO_LATE_SECONDS or self._trace.is_banned:
            log.debug("Interaction %d is %.1f seconds old and cannot be answered.", interaction.id, age)
            self.services.timekeeper.note_outage_in(chat_of(interaction))
            self.services.meter.dropped()
            return False
        # With no crowd, one that is late was held up on its way here, and not by us.
        task, backlog = asyncio.current_task(), age if crowd.is_large else 0
        assert task is not None
        self._admitted[interaction.id] = _Admitted(task, ticks() - age, ticks() - backlog)
        interaction_id = interaction.id
        task.add_done_callback(lambda _: self._finish(interaction_id))
        try:
            await self._wait_for_turn(interaction.user.id, backlog)
        except Refusal as refusal:
            await self.explain(interaction, refusal)
            return False
        crowd.enter(task)
        return True

    def reply_to(self, interaction: discord.Interaction[Any]) -> Reply:
        """The one `Reply` of an interaction that has been admitted."""
        admitted = self._admitted[interaction.id]
        if admitted.reply is None:
            admitted.reply = Reply(
                interaction, self.services, self.messages, admitted.task, admitted.created, admitted.queued
            )
        return admitted.reply

    async def serve(self, interaction: discord.Interaction[Any], handler: Callable[[Reply], Awaitable[None]]) -> None:
        """Admit a press and run its handler. For a command, the command tree takes the same steps."""
        if await self.admit(interaction):
            try:
                await handler(self.reply_to(interaction))
            except Exception as error:
                await self.explain(interaction, error)

    async def explain(self, interaction: discord.Interaction[Any], error: Exception) -> None:
        """Tell the player, in private, why their request failed."""
        if refusal := _refusal_for(error):
            self.services.meter.refused(type(refusal).__name__)
            try:
                await self.reply_to(interaction).refuse(refusal)
            except DELIVERY_ERRORS as lost:
                log.info("Could not answer interaction %d (%s).", interaction.id, failures.describe(lost))

    async def drain(self, seconds: float) -> None:
        """Turn newcomers away, and finish what is in flight. What is left undrawn is drawn after the next start."""
        self._closing = True
        self.services.connectivity.set_gateway(up=False)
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
            "interactions": len(self._admitted),
            "repaints": len(self.messages.tasks),
            "side_messages": len(self._side_messages.tasks) + len(self._announcer.tasks),
        }

    def _tasks(self) -> set[asyncio.Task[Any]]:
        serving = {each.task for each in self._admitted.values()}
        sending = self.messages.tasks | self._side_messages.tasks | self._announcer.tasks
        return {task for task in serving | sending if not task.done()}

    def _finish(self, interaction_id: int) -> None:
        admitted = self._admitted.pop(interaction_id)
        if admitted.reply:
            admitted.reply.close()
        self.services.crowd.leave(admitted.task)
        self.services.meter.answered(ticks() - admitted.created)

    def _after_commit(self, effects: Effects) -> None:
        for view in effects.redraws:
            self.messages.announce(view)
        for earned in effects.late_badges:
            self.messages.add_badges(earned)
        for nudge in effects.nudges:
            self._side_messages.nudge(nudge)
        for deletion in effects.deletions:
            self._side_messages.delete(deletion)
        for announcement in effects.announcements:
            self._announcer.post(announcement)

    def _is_replayed(self, interaction_id: int) -> bool:
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > _REMEMBERED_IDS:
            self._seen.popitem(last=False)
        return False

    async def _age_of(self, interaction: discord.Interaction[Any]) -> float:
        clock, created = self.services.clock, interaction.created_at.timestamp()
        if not -JUMP_SECONDS < clock.age_of(created) <= deadlines.TOO_LATE_SECONDS:
            # Either it is late, or our idea of the time is wrong. Discord's next answer says which.
            await self.services.connectivity.confirm_api(ticks())
        clock.learn_from_id(created)
        return max(clock.age_of(created), 0)

    async def _wait_for_turn(self, user: int, backlog: float) -> None:
        if self._closing:
            raise refusals.Restarting
        if (wait := self._throttle.wait(user, ticks())) is None:
            raise refusals.TooFast
        if backlog > deadlines.BUSY_SECONDS or len(self._admitted) > MOST_IN_FLIGHT:
            self.services.timekeeper.note_outage()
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
