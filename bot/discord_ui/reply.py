"""Answering one interaction: once, in time, and by whichever route is still open."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

import discord

from bot.core import InputError
from bot.discord_ui import failures
from bot.discord_ui.controls import Rows, rows
from bot.discord_ui.failures import DELIVERY_ERRORS
from bot.discord_ui.inputs import typed
from bot.discord_ui.interaction import RawInteraction
from bot.discord_ui.message_sync import Manner, MessageSync
from bot.discord_ui.outgoing import Outgoing, outgoing_game
from bot.discord_ui.rest import Body
from bot.present.amounts import in_plain_digits
from bot.present.language import Language, language_for
from bot.present.page import Page, Picture
from bot.present.refusals import refusal_text
from bot.service import access, languages, players
from bot.service.context import Answer, Caller, Tx
from bot.service.delivery import Posting
from bot.service.refusals import FormTooSlow, Refusal
from bot.service.runtime.services import Services
from bot.service.settings import Settings
from bot.service.views import EntrantView, SoloHandView, SoloResultView, View
from bot.store import Lock

P = ParamSpec("P")
T = TypeVar("T")

# Each counts from when Discord made the interaction, which must be answered within 3 seconds.
DEFER_AFTER_SECONDS = 2.2
COMMIT_BY_SECONDS = 2.85
SHED_PICTURE_AFTER_SECONDS = 0.75  # Late, since a message that loses its picture moves its buttons.


class Reply:
    """`age` is how old the interaction is, and `backlog` how much of that it spent waiting for us.

    `on_answering` is called when our own work is done, and only Discord is waited for.
    """

    def __init__(
        self,
        interaction: RawInteraction,
        services: Services,
        messages: MessageSync,
        *,
        age: float,
        backlog: float,
        on_answering: Callable[[], None],
    ) -> None:
        self.interaction, self.services, self._messages = interaction, services, messages
        self.caller = interaction.caller
        self.language = self.own_language = language_for(self.caller.locale)
        self.posted: int | None = None  # The new message that shows a game.
        self._on_answering = on_answering
        self._loop = asyncio.get_running_loop()
        self._created, self._queued = self._loop.time() - age, self._loop.time() - backlog
        self._private = self._deferred_privately = self._answered = self._followed_up = False
        self._deferral: asyncio.Task[None] | None = None
        self._watchdog = self._loop.call_later(max(DEFER_AFTER_SECONDS - age, 0), self._start_deferring)

    def close(self) -> None:
        self._watchdog.cancel()

    def keep_private(self) -> None:
        """Call it first, so that a slow answer is also deferred in private."""
        self._private = True

    async def choose_audience(self) -> None:
        """For what is not a game. A message that is paged stays as public as it was."""
        caller, settings = self.caller, await self.read(players.server_settings)
        public = not caller.message_is_private if caller.message else access.answers_in_public(caller, settings)
        if public:
            self.language = self.shared_language(settings)
        else:
            self.keep_private()

    def typed_bet(self) -> str:
        text = typed(self.interaction).get("bet", "").strip() or "?"  # In a form, blank must not mean the minimum.
        return in_plain_digits(text, self.own_language)

    def shared_language(self, settings: Settings) -> Language:
        return language_for(languages.of_shared_message(settings.language, self.caller.guild_locale))

    def draws(self, settings: Settings) -> bool:
        """Whether this answer may have a picture."""
        return settings.pictures and self.caller.rich

    async def write(self, action: Callable[Concatenate[Tx, Caller, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._write(self.caller.lock, lambda tx: action(tx, self.caller, *args, **kwargs))

    async def write_everywhere(
        self, action: Callable[Concatenate[Tx, Caller, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """For what changes the caller's accounts in every server."""
        lock = Lock(user=self.caller.user, everywhere=True)
        return await self._write(lock, lambda tx: action(tx, self.caller, *args, **kwargs))

    async def read(self, query: Callable[Concatenate[Tx, Caller, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.services.runner.read(query, self.caller, *args, **kwargs)

    async def refuse(self, refusal: Refusal | InputError) -> None:
        await self._send(Outgoing(refusal_text(refusal, self.own_language), rows()), private=True)

    async def page(self, page: Page, buttons: Rows | None = None, picture: Picture | None = None) -> None:
        """Send a new message."""
        await self._send(Outgoing(page, buttons or rows(), picture), private=self._private)

    async def announce(self, page: Page, picture: Picture | None) -> None:
        """Follow the answer with a message for everyone."""
        await self._send(Outgoing(page, rows(), picture), private=False)

    async def replace(self, page: Page, buttons: Rows | None = None, picture: Picture | None = None) -> None:
        """Edit the message that was pressed, or for a command send a new one."""
        outgoing = Outgoing(page, buttons or rows(), picture)
        await (self._edit(outgoing) if self.caller.message else self._send(outgoing, private=self._private))

    async def form(self, modal: discord.ui.Modal) -> None:
        if await self._was_deferred():
            raise FormTooSlow
        async with asyncio.timeout(failures.REQUEST_SECONDS):
            await self.interaction.answer_with_form(modal)

    async def game(self, answer: Answer, *, as_new_message: bool = False) -> None:
        """Show a game, in the message that was pressed or else in a new one. Any note follows it."""
        view, pressed = answer.view, self.caller.message
        picture = self.caller.rich and self._loop.time() - self._queued < SHED_PICTURE_AFTER_SECONDS
        if self.draws(view.settings) and not picture:
            self.services.meter.shed_picture()
        is_own = isinstance(view, SoloHandView | SoloResultView | EntrantView)
        if view.private:
            self.keep_private()
            as_new_message |= not self.caller.message_is_private
        is_new = pressed is None or as_new_message
        if is_own:
            private = self._private if is_new else self.caller.message_is_private
            language = language_for(languages.of_solo_hand(view.settings.language, self.caller.locale, private=private))
        else:
            language = self.shared_language(view.settings)
        self._on_answering()

        def outgoing(newest: View) -> Outgoing:
            return outgoing_game(newest, self.services.clock.now(), language, picture=picture)

        if pressed is None or as_new_message:
            await self._post(view, outgoing(view), language)
        else:
            if view.address.message != pressed and not is_own:
                self._messages.announce(view)  # It has moved on from the copy that was pressed.
            edit = self.interaction.edit_original
            await self._messages.answer(
                pressed, view, lambda newest: self._edit(outgoing(newest)), edit, Manner(self.caller.rich, language)
            )
        if answer.note:
            await self.refuse(answer.note)

    async def _write(self, lock: Lock, action: Callable[[Tx], T]) -> T:
        """What would commit too late to be answered is not committed."""
        left = None if self.interaction.is_answered else self._created + COMMIT_BY_SECONDS - self._loop.time()
        return await self.services.runner.write_within(left, lock, action)

    async def _post(self, view: View, outgoing: Outgoing, language: Language) -> None:
        message, caller = None, self.caller
        try:
            message = self.posted = await self._send(outgoing, private=self._private)
        finally:
            if message:
                # A token's "original" is the pressed message, which may be public, so a follow-up goes by its own id.
                by_id = partial(self.interaction.edit_follow_up, message)
                edit = by_id if self._followed_up else self.interaction.edit_original
                self._messages.adopt(message, view, edit, Manner(caller.rich, language))
            if view.address.session:
                posting = Posting(
                    session=view.address.session,
                    revision=view.revision,
                    channel=caller.channel,
                    message=message,
                    private=self._private,
                    rich=caller.rich,
                    language=language.code,
                    at=self.services.clock.now(),
                )
                self.services.receipts.add(caller.lock, posting)

    async def _edit(self, outgoing: Outgoing) -> None:
        answered = await self._was_deferred() or self.interaction.is_answered
        edit = self.interaction.edit_original if answered else self.interaction.answer_with_edit
        await outgoing.deliver(edit, rich=self.caller.rich)

    async def _send(self, outgoing: Outgoing, *, private: bool) -> int | None:
        interaction, rich = self.interaction, self.caller.rich
        thinking = await self._was_deferred() and self.caller.message is None and not self._answered
        self._answered = True
        if not interaction.is_answered:
            return await outgoing.deliver(interaction.answer_with_message, rich=rich, private=private)
        if thinking:  # "Thinking" is on show, and cannot change between public and private.
            if private == self._deferred_privately:
                return await outgoing.deliver(interaction.edit_original, rich=rich)
            # Until it is edited, a follow-up would take its place, and its visibility.
            async with asyncio.timeout(failures.REQUEST_SECONDS):
                await interaction.edit_original(Body({"content": "…"}))
                await interaction.delete_original()
        self._followed_up = True
        return await outgoing.deliver(interaction.follow_up, rich=rich, private=private)

    async def _was_deferred(self) -> bool:
        self._watchdog.cancel()
        self._on_answering()
        if self._deferral is None:
            return False
        await self._deferral
        return self.interaction.is_answered

    def _start_deferring(self) -> None:
        self._deferred_privately = self._private
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        with suppress(*DELIVERY_ERRORS):  # The real answer meets the same error, and deals with it.
            async with asyncio.timeout(failures.REQUEST_SECONDS):
                await self.interaction.defer(private=self._deferred_privately)
