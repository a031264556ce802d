"""Keeps each game's message on its newest screen, whatever order the edits land in.

A press edits the message through its own answer. The painter edits it when there is no press to answer (a clock
ran out), when an answer was lost, or when an older edit may have landed on top of a newer one.
"""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord

from bot.discord_ui.controls import rows
from bot.discord_ui.outgoing import DELIVERY_ERRORS, Draft, allows_rich, describe, game_draft
from bot.service.views import Screen

log = logging.getLogger(__name__)

TOKEN_SECONDS = 14 * 60
REPAINT_GAP_SECONDS = 1.0  # Per message, and per channel for the bot's own token.
BOT_EDITS_A_SECOND = 20
MOVED = "This table has moved further down the channel."
_GONE = (10008, 10003)  # The message or its channel was deleted.


@dataclass(slots=True)
class _Lane:
    """One message. `webhook` holds the token of the last interaction whose answer was this message."""

    newest: Screen
    touched: float = 0
    landed: Screen | None = None
    webhook: discord.Webhook | None = None
    answered: float = 0
    rich: bool | None = None
    in_flight: int = 0
    dirty: bool = False
    repainting: bool = False
    repainted: float = 0


class Painter:
    def __init__(
        self, client: discord.Client, now: Callable[[], float], on_lost: Callable[[int, int], Awaitable[None]]
    ) -> None:
        """`on_lost` is given the session and the id of a message that was deleted."""
        self._client, self._now, self._on_lost = client, now, on_lost
        self._lanes: dict[int, _Lane] = {}
        self._next_bot_edit: dict[int | None, float] = {}
        self.tasks: set[asyncio.Task[None]] = set()

    def announce(self, screen: Screen) -> None:
        if screen.message:
            self._repaint(screen.message, self._lane(screen.message, screen))

    def adopt(self, message: int, screen: Screen, interaction: discord.Interaction[Any], rich: bool) -> None:
        """A new message has been sent."""
        if screen.session:
            lane = self._lane(message, screen)
            lane.landed, lane.webhook, lane.answered, lane.rich = screen, interaction.followup, self._now(), rich

    @contextmanager
    def answering(
        self, message: int, screen: Screen, interaction: discord.Interaction[Any], rich: bool
    ) -> Iterator[None]:
        """Wrap a press's own edit."""
        lane = self._lane(message, screen)
        lane.rich = rich
        with self._editing(message, lane, screen):
            try:
                yield
            except DELIVERY_ERRORS:
                self._repaint(message, lane)
                raise
            lane.webhook, lane.answered = interaction.followup, self._now()

    def retire(self, channel: int, message: int) -> None:
        """Shrink a table's older copy to one line."""
        self._lanes.pop(message, None)
        self._spawn(self._point_down(channel, message))

    def _lane(self, message: int, screen: Screen) -> _Lane:
        lane = self._lanes.pop(message, None) or _Lane(screen)
        lane.newest, lane.touched = screen, self._now()
        self._lanes[message] = lane  # The least recently touched stay in front.
        while self._lanes[oldest := next(iter(self._lanes))].touched < lane.touched - TOKEN_SECONDS:
            del self._lanes[oldest]
        return lane

    @contextmanager
    def _editing(self, message: int, lane: _Lane, screen: Screen) -> Iterator[None]:
        lane.in_flight += 1
        try:
            yield
        finally:
            lane.in_flight -= 1
            # A lone player presses only what they have seen, so their edits cross only if this one came back last.
            if (
                screen is not lane.newest
                and (screen.table or lane.landed is lane.newest)
                and screen.differs_from(lane.newest)
            ):
                self._repaint(message, lane)
            lane.landed = screen
            self._release(message, lane)

    def _release(self, message: int, lane: _Lane) -> None:
        if not (lane.newest.session or lane.in_flight or lane.repainting):
            self._lanes.pop(message, None)

    def _repaint(self, message: int, lane: _Lane) -> None:
        lane.dirty = True
        if not lane.repainting:
            lane.repainting = True
            self._spawn(self._paint_until_clean(message, lane))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def _paint_until_clean(self, message: int, lane: _Lane) -> None:
        try:
            while lane.dirty:
                await asyncio.sleep(min(lane.repainted + REPAINT_GAP_SECONDS - self._now(), REPAINT_GAP_SECONDS))
                await self._paint(message, lane)
        except Exception:
            log.exception("Could not draw message %d.", message)
        finally:
            lane.repainting = False
            self._release(message, lane)

    async def _paint(self, message: int, lane: _Lane) -> None:
        channel = lane.newest.channel
        webhook = lane.webhook if self._now() - lane.answered < TOKEN_SECONDS else None
        edit: Callable[..., Awaitable[object]]
        if webhook:
            edit = partial(webhook.edit_message, message)
        else:
            await self._wait_for_bot_edit(channel)
            edit = self._bot_edit(channel, message)
        screen, lane.dirty, lane.repainted = lane.newest, False, self._now()
        rich = self._allows_rich(channel) if lane.rich is None else lane.rich
        try:
            with self._editing(message, lane, screen):
                await game_draft(screen, picture=rich).deliver(edit, rich=rich, editing=True)
        except DELIVERY_ERRORS as error:
            if getattr(error, "code", None) in _GONE:
                if screen.session:
                    await self._on_lost(screen.session, message)
            elif webhook:  # Try the bot's own token, at once.
                lane.webhook, lane.dirty, lane.repainted = None, True, 0
            else:
                log.warning("Could not update message %d (%s). The next press redraws it.", message, describe(error))

    def _bot_edit(self, channel: int, message: int) -> Callable[..., Awaitable[object]]:
        return self._client.get_partial_messageable(channel).get_partial_message(message).edit

    def _allows_rich(self, channel_id: int) -> bool:
        """For a message not touched since a restart. Discord may drop a forbidden embed without an error."""
        channel = self._client.get_channel(channel_id)
        channel = channel.parent if isinstance(channel, discord.Thread) else channel
        if isinstance(channel, discord.abc.GuildChannel) and channel.guild.me:
            return allows_rich(channel.permissions_for(channel.guild.me))
        return True

    async def _wait_for_bot_edit(self, channel: int) -> None:
        for key, gap in ((channel, REPAINT_GAP_SECONDS), (None, 1 / BOT_EDITS_A_SECOND)):
            now = asyncio.get_running_loop().time()
            self._next_bot_edit = {each: moment for each, moment in self._next_bot_edit.items() if moment > now}
            slot = self._next_bot_edit.get(key, now)
            self._next_bot_edit[key] = slot + gap
            await asyncio.sleep(slot - now)

    async def _point_down(self, channel: int, message: int) -> None:
        await self._wait_for_bot_edit(channel)
        with suppress(*DELIVERY_ERRORS):  # A copy that stays behind still redraws when it is pressed.
            await Draft(MOVED, rows()).deliver(self._bot_edit(channel, message), rich=False, editing=True)
