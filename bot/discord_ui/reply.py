"""Answering one interaction: once, in time, and by whichever route is still open."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from bot.core import InputError
from bot.discord_ui import deadlines
from bot.discord_ui.caller import caller_of
from bot.discord_ui.controls import Rows, rows
from bot.discord_ui.delivery import requests
from bot.discord_ui.delivery.message_sync import MessageSync, RenderOptions
from bot.discord_ui.delivery.outgoing import Edit, Outgoing, OutgoingFile, outgoing_game
from bot.discord_ui.failures import DELIVERY_ERRORS
from bot.discord_ui.game_buttons import refusal_buttons
from bot.discord_ui.installs import invite_link
from bot.present.amounts import in_plain_digits
from bot.present.language import Language, language_for
from bot.present.news import news_page
from bot.present.page import Attachment, Page, Picture
from bot.present.refusals import invitation, refusal_text
from bot.service import languages
from bot.service.accounts import access, players
from bot.service.context import Answer, Caller, Tx
from bot.service.game.delivery import NewMessageReceipt
from bot.service.news import News
from bot.service.refusals import FormTooSlow, NeedsServer, Refusal
from bot.service.runtime.discord_clock import ticks
from bot.service.runtime.services import Services
from bot.service.settings import Settings
from bot.service.views import View
from bot.store import Lock

P = ParamSpec("P")
T = TypeVar("T")


class Reply:
    """What a handler works with: who is asking, a way to the database, and the ways to answer.

    It defers the interaction by itself if the answer is slow. `created` is when Discord made the interaction, and
    `queued` since when it has waited behind a crowd, both on the event loop's clock.
    """

    def __init__(
        self,
        interaction: discord.Interaction[Any],
        services: Services,
        messages: MessageSync,
        task: asyncio.Task[Any],
        created: float,
        queued: float,
    ) -> None:
        self.interaction, self.services, self._messages = interaction, services, messages
        self.caller = caller_of(interaction)
        self.language = self.own_language = language_for(self.caller.locale)
        self.posted: int | None = None  # The new message that shows a game.
        self._task, self._created, self._queued = task, created, queued
        self._private = self._accepted = False
        self._thinking_privately: bool | None = None  # Set while a deferred command shows "thinking".
        self._deferral: asyncio.Task[None] | None = None
        self._watchdog = task.get_loop().call_at(created + deadlines.DEFER_SECONDS, self._start_deferring)

    @property
    def custom_id(self) -> str:
        """The id of the button, menu or form."""
        return str(self._data.get("custom_id", ""))

    @property
    def typed(self) -> dict[str, str]:
        """A submitted form's text boxes, by id."""
        parts = self._data.get("components", ())
        boxes = (box for part in parts for box in part.get("components") or [part.get("component", {})])
        return {box["custom_id"]: box.get("value") or "" for box in boxes if "custom_id" in box}

    @property
    def picked(self) -> list[str]:
        """What was chosen from a menu."""
        return list(self._data.get("values", ()))

    def close(self) -> None:
        self._watchdog.cancel()

    def keep_private(self) -> None:
        """Answer so that only the caller sees it. Call it first, so that a slow answer is also deferred in private."""
        self._private = True

    def leave_message(self) -> None:
        """Treat a press as a command, so that the message under the button is never edited. Call it first."""
        self.caller = replace(self.caller, message=None, message_is_private=False)

    async def choose_audience(self) -> None:
        """Answer in public or in private, as the server's settings say. A message that is paged stays as it was."""
        caller, settings = self.caller, await self.read(players.server_settings)
        public = not caller.message_is_private if caller.message else access.answers_in_public(caller, settings)
        if public:
            self.language = self.shared_language(settings)
        else:
            self.keep_private()

    def typed_bet(self) -> str:
        """The bet in a submitted form."""
        text = self.typed.get("bet", "").strip() or "?"  # In a form, blank must not mean the minimum.
        return in_plain_digits(text, self.own_language)

    def shared_language(self, settings: Settings) -> Language:
        """The language for a message that everyone here sees."""
        return language_for(languages.of_shared_message(settings.language, self.caller.guild_locale))

    def draws(self, settings: Settings) -> bool:
        """Whether this answer may have a picture."""
        return settings.pictures and self.caller.can_embed

    async def write(self, action: Callable[Concatenate[Tx, Caller, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a service function as one transaction, for this caller."""
        return await self._write(self.caller.lock, lambda tx: action(tx, self.caller, *args, **kwargs))

    async def write_everywhere(
        self, action: Callable[Concatenate[Tx, Caller, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """The same, for a function that changes the caller's accounts in every server."""
        lock = Lock(user=self.caller.user, everywhere=True)
        return await self._write(lock, lambda tx: action(tx, self.caller, *args, **kwargs))

    async def read(self, query: Callable[Concatenate[Tx, Caller, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a service function that changes nothing, for this caller."""
        return await self.services.runner.read(query, self.caller, *args, **kwargs)

    async def refuse(self, refusal: Refusal | InputError) -> None:
        """Say in private why something was not done."""
        language = self.own_language
        text = refusal_text(refusal, language)
        if isinstance(refusal, NeedsServer):
            text += "\n" + invitation(invite_link(self.interaction.application_id), language)
        await self._send(Outgoing(text, refusal_buttons(refusal, language)), private=True)

    async def acknowledge(self) -> None:
        """Answer a press without changing anything. For a command, show at once that the bot is at work."""
        if not await self._has_answered():
            await self._defer(private=self._private)

    async def page(self, page: Page, buttons: Rows | None = None, picture: Picture | None = None) -> None:
        """Send a new message."""
        await self._send(Outgoing(page, buttons or rows(), picture), private=self._private)

    async def file(self, page: Page, attachment: Attachment) -> None:
        """Send a new message with a file to download."""
        await self._send(OutgoingFile(page, attachment), private=self._private)

    async def announce(self, page: Page, picture: Picture | None) -> None:
        """Follow the answer with a message for everyone."""
        await self._send(Outgoing(page, rows(), picture), private=False)

    async def replace(self, page: Page | str, buttons: Rows | None = None, picture: Picture | None = None) -> None:
        """Edit the message that was pressed, or for a command send a new one."""
        outgoing = Outgoing(page, buttons or rows(), picture)
        await (self._edit(outgoing) if self.caller.message else self._send(outgoing, private=self._private))

    async def form(self, modal: discord.ui.Modal) -> None:
        """Open a form, which must be the first answer."""
        if await self._has_answered():
            raise FormTooSlow
        await requests.until_accepted(self.interaction.response.send_modal(modal))
        self._accepted = True

    async def game(self, answer: Answer, *, as_new_message: bool = False, mention: int | None = None) -> None:
        """Show a game, in the message that was pressed or else in a new one, which can `mention` one user.

        Any note follows it.
        """
        view, caller = answer.view, self.caller
        if view.private:
            self.keep_private()
            as_new_message |= not caller.message_is_private
        pressed = None if as_new_message else caller.message
        locale = caller.locale if view.is_own else caller.guild_locale
        private = view.is_own and (caller.message_is_private if pressed else self._private)
        language = language_for(languages.of_game(view.settings.language, locale, private=private))
        picture = caller.can_embed and ticks() - self._queued < deadlines.DROP_PICTURE_SECONDS
        if self.draws(view.settings) and not picture:
            self.services.meter.shed_picture()
        self.services.crowd.leave(self._task)

        def outgoing(newest: View) -> Outgoing:
            return outgoing_game(newest, self.services.clock.now(), language, picture=picture)

        if pressed is None:
            await self._post(view, outgoing(view)._replace(mention=mention), locale)
        else:
            if view.address.message != pressed and not view.is_own:
                self._messages.announce(view)  # It has moved on from the copy that was pressed.
            edit = self.interaction.edit_original_response
            await self._messages.answer(
                pressed,
                view,
                lambda newest: self._edit(outgoing(newest)),
                edit,
                RenderOptions(caller.can_embed, locale),
            )
        if isinstance(answer.note, News):
            await self._send(Outgoing(news_page(answer.note, self.own_language), rows()), private=True)
        elif answer.note:
            await self.refuse(answer.note)

    @property
    def _data(self) -> dict[str, Any]:
        return dict(self.interaction.data or {})

    @property
    def _is_answered(self) -> bool:
        """Whether Discord has its first answer.

        discord.py learns of it only when its call returns, which can be after a pause for a rate limit.
        """
        return self._accepted or self.interaction.response.is_done()

    async def _write(self, lock: Lock, action: Callable[[Tx], T]) -> T:
        left = None if self._is_answered else self._created + deadlines.COMMIT_SECONDS - ticks()
        return await self.services.runner.write_within(left, lock, action)

    async def _post(self, view: View, outgoing: Outgoing, locale: str) -> None:
        """Send a game as a new message, and report whether Discord took it."""
        caller = self.caller
        try:
            self.posted, edit = await self._send(outgoing, private=self._private)
            if self.posted:
                self._messages.adopt(self.posted, view, edit, RenderOptions(caller.can_embed, locale))
        finally:
            if view.address.session:
                receipt = NewMessageReceipt(
                    session=view.address.session,
                    revision=view.revision,
                    channel=caller.channel,
                    message=self.posted,
                    private=self._private,
                    can_embed=caller.can_embed,
                    language=locale,
                    at=self.services.clock.now(),
                )
                self.services.receipts.add(caller.lock, receipt)

    async def _edit(self, outgoing: Outgoing) -> None:
        interaction = self.interaction
        edit = interaction.edit_original_response if await self._has_answered() else interaction.response.edit_message
        await outgoing.edit(edit, can_embed=self.caller.can_embed)
        self._accepted = True

    async def _send(self, outgoing: Outgoing | OutgoingFile, *, private: bool) -> tuple[int | None, Edit]:
        """Send a new message. Returns its id, and the way to edit it."""
        interaction, can_embed = self.interaction, self.caller.can_embed
        if not await self._has_answered():
            sent = await outgoing.send(
                partial(interaction.response.send_message, ephemeral=private), can_embed=can_embed
            )
            return sent.message_id, interaction.edit_original_response
        thinking_privately, self._thinking_privately = self._thinking_privately, None
        if thinking_privately == private:
            message = await outgoing.send(self._replace_thinking, can_embed=can_embed)
            return message.id, interaction.edit_original_response
        if thinking_privately is not None:
            # "Thinking" cannot change between public and private. Until it is edited, a follow-up would take its place.
            await requests.until_accepted(interaction.edit_original_response(content="…"))
            await requests.until_accepted(interaction.delete_original_response())
        follow_up = partial(interaction.followup.send, ephemeral=private, wait=True)
        followed: discord.WebhookMessage = await outgoing.send(follow_up, can_embed=can_embed)
        # The interaction's "original" is another message, which may be public, so this one is edited by its own id.
        return followed.id, partial(interaction.followup.edit_message, followed.id)

    async def _replace_thinking(self, files: list[discord.File], **parts: Any) -> discord.InteractionMessage:
        return await self.interaction.edit_original_response(attachments=files, **parts)

    async def _has_answered(self) -> bool:
        """Whether the first answer has been given, once any deferral is through. Our own work is done by now."""
        self._watchdog.cancel()
        self.services.crowd.leave(self._task)
        if self._deferral:
            await self._deferral
        return self._is_answered

    def _start_deferring(self) -> None:
        if not self._is_answered:
            self._deferral = asyncio.create_task(self._defer(private=self._private))

    async def _defer(self, *, private: bool) -> None:
        """Tell Discord that an answer is coming. A command then shows "thinking". A press shows nothing."""
        with suppress(*DELIVERY_ERRORS):  # The real answer meets the same error, and deals with it.
            await requests.until_accepted(self.interaction.response.defer(ephemeral=private))
            self._accepted = True
            if self.interaction.type is discord.InteractionType.application_command:
                self._thinking_privately = private
