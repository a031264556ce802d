"""Answering one interaction: once, in time, and by whichever route is still open."""

from __future__ import annotations

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.discord_ui.controls import rows
from bot.discord_ui.message_sync import Painter
from bot.discord_ui.outgoing import DELIVERY_ERRORS, Draft, allows_rich, game_draft
from bot.present.page import Page, Picture
from bot.service import sessions
from bot.service.context import Caller, Refusal
from bot.service.runtime.runner import Casino
from bot.service.views import Screen
from bot.store import StoreUnavailable

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 2.2
SHED_PICTURE_AFTER_SECONDS = 0.25


def caller_of(interaction: discord.Interaction[Any]) -> Caller:
    user = interaction.user
    return Caller(
        guild=interaction.guild_id or 0,
        channel=interaction.channel_id or 0,
        user=user.id,
        name=user.display_name,
        interaction=interaction.id,
        message=interaction.message.id if interaction.message else None,
        parent_channel=getattr(interaction.channel, "parent_id", None),
        # `Member.roles` drops the roles that are not in the cache; these ids come with the interaction.
        roles=tuple(getattr(user, "_roles", ())),
        manages_guild=interaction.permissions.manage_guild or interaction.permissions.administrator,
    )


class Reply:
    """`lag` is how long the interaction had already waited. `private` is how a slow command is deferred."""

    def __init__(
        self, interaction: discord.Interaction[Any], casino: Casino, painter: Painter, lag: float, private: bool
    ) -> None:
        self.interaction, self.casino, self._painter, self._private = interaction, casino, painter, private
        self.caller = caller_of(interaction)
        self.rich = not interaction.guild_id or allows_rich(interaction.app_permissions)
        self._loop = asyncio.get_running_loop()
        self._began = self._loop.time() - lag
        self._deferral: asyncio.Task[None] | None = None
        self._answered = False
        self._watchdog = self._loop.call_later(max(DEFER_AFTER_SECONDS - lag, 0), self._start_deferring)

    def close(self) -> None:
        self._watchdog.cancel()
        # An interaction and its response refer to each other. Parted, they are freed now, and not in a long pause.
        with suppress(AttributeError):
            delattr(self.interaction, "_cs_response")

    async def note(self, text: str) -> None:
        await self._send(Draft(text, rows()), private=True)

    async def page(
        self, page: Page, view: discord.ui.View | None = None, *, private: bool, picture: Picture | None = None
    ) -> None:
        await self._send(Draft(page, view or rows(), picture), private=private)

    async def replace(self, page: Page, view: discord.ui.View | None = None) -> None:
        """Edit the message that was pressed."""
        await self._edit(Draft(page, view or rows()))

    async def panel(self, page: Page, view: discord.ui.View) -> None:
        """A private page: a command opens it, and its buttons then change it in place."""
        await (self.replace(page, view) if self.caller.message else self.page(page, view, private=True))

    async def form(self, modal: discord.ui.Modal) -> None:
        if await self._was_deferred():
            raise Refusal("That took too long to open. Press the button again.")
        await self.interaction.response.send_modal(modal)

    async def game(self, screen: Screen) -> None:
        """Show a game: in the message that was pressed, or else in a new one."""
        prompt = self._loop.time() - self._began < SHED_PICTURE_AFTER_SECONDS
        draft, pressed = game_draft(screen, picture=self.rich and prompt), self.caller.message
        if pressed is None:
            await self._open(screen, await self._send(draft, private=False))
            return
        if screen.table and screen.message != pressed:
            self._painter.announce(screen)
        with self._painter.answering(pressed, screen, self.interaction, self.rich):
            await self._edit(draft)

    async def _open(self, screen: Screen, message: int | None) -> None:
        if not (message and screen.session):
            return
        self._painter.adopt(message, screen, self.interaction, self.rich)
        try:
            present, spare = await self.casino.write(sessions.set_message, screen, message)
        except StoreUnavailable:
            log.debug("The first press will record message %d instead.", message)
            return
        if present and present.differs_from(screen):
            self._painter.announce(present)
        if spare:
            self._painter.retire(screen.channel, spare)

    async def _edit(self, draft: Draft) -> None:
        deferred = await self._was_deferred()
        edit: Any = self.interaction.edit_original_response if deferred else self.interaction.response.edit_message
        await draft.deliver(edit, rich=self.rich, editing=True)

    async def _send(self, draft: Draft, *, private: bool) -> int | None:
        interaction = self.interaction
        thinking = await self._was_deferred() and interaction.message is None and not self._answered
        self._answered = True
        if not interaction.response.is_done():
            send = partial(interaction.response.send_message, ephemeral=private)
            return (await draft.deliver(send, rich=self.rich, editing=False)).message_id
        if thinking:  # "Thinking" is on show, and cannot change between public and private.
            if private == self._private:
                return (await draft.deliver(interaction.edit_original_response, rich=self.rich, editing=True)).id
            # Until it is edited, a follow-up would take its place, and its visibility.
            await interaction.edit_original_response(content="…")
            await interaction.delete_original_response()
        follow_up = partial(interaction.followup.send, ephemeral=private, wait=True)
        return (await draft.deliver(follow_up, rich=self.rich, editing=False)).id

    async def _was_deferred(self) -> bool:
        self._watchdog.cancel()
        if self._deferral is None:
            return False
        await self._deferral
        return self.interaction.response.is_done()

    def _start_deferring(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        with suppress(*DELIVERY_ERRORS):  # The real answer meets the same error, and deals with it.
            await self.interaction.response.defer(ephemeral=self._private)
