"""Keeps each game's message on its newest view, and reports what was shown.

A press draws the message through its own answer. A repaint draws it when there is no press to answer, or the answer
failed. Discord does not order edits, so neither is sent while an older revision is on its way.
"""

from __future__ import annotations

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import discord

from bot.discord_ui import deadlines, failures
from bot.discord_ui.delivery.background import BackgroundTasks
from bot.discord_ui.delivery.outgoing import Edit, channel_allows_embeds, outgoing_game
from bot.discord_ui.delivery.pacer import Pacer
from bot.discord_ui.failures import DELIVERY_ERRORS
from bot.present.language import Language, language_for
from bot.service import languages
from bot.service.context import LateBadges
from bot.service.game.delivery import DeliveryStatus, Receipt
from bot.service.outside import is_outside
from bot.service.runtime.discord_clock import ticks
from bot.service.runtime.services import Services
from bot.service.views import View, with_badges

log = logging.getLogger(__name__)

STANDINGS_GAP_SECONDS = 2.05
MOST_AWAITING_GRADES = 200
_SLOW_SECONDS = 2
_LONGEST_URGENT_WAIT, _LONGEST_ROUTINE_WAIT = 8, 60
_MOST_ROUTINE_AT_ONCE = 10
_RECHECK_SECONDS = (15, 60)


class Token(NamedTuple):
    """An interaction's way to edit the message that it answered with."""

    edit: Edit
    expires: float


class RenderOptions(NamedTuple):
    """How a press drew a message, and so how it is repainted."""

    can_embed: bool
    locale: str  # Its readers' own, for when the server's settings name no language.


@dataclass(slots=True)
class _Message:
    """A game's message: its newest view, the revision that it shows, and the edits that are on their way."""

    id: int
    newest: View
    touched: float = 0
    shown: int = -1
    drawn_at: float = -math.inf
    in_doubt: bool = False  # An edit that we gave up on may still land.
    rechecks: list[float] = field(default_factory=list)  # When to draw again, in case that it lands very late.
    in_flight: list[int] = field(default_factory=list)
    landed: asyncio.Event = field(default_factory=asyncio.Event)
    users: int = 0
    token: Token | None = None
    options: RenderOptions | None = None
    repainting: bool = False
    retry_now: asyncio.Event | None = None

    @property
    def is_needed(self) -> bool:
        """Whether it is being drawn, or its game goes on."""
        return bool(self.users or self.repainting or self.newest.is_live)

    @property
    def locale(self) -> str:
        return self.options.locale if self.options else self.newest.address.language

    @property
    def language(self) -> Language:
        """It follows the server's settings as they are now."""
        view = self.newest
        private = view.private or view.address.private
        return language_for(languages.of_game(view.settings.language, self.locale, private=private))


class MessageSync:
    """Draws games on their messages, in order, and tries again until Discord has shown the newest view."""

    def __init__(self, client: discord.Client, services: Services, pacer: Pacer) -> None:
        self._client, self._services, self._pacer = client, services, pacer
        self._messages: dict[int, _Message] = {}
        self._results: dict[int, _Message] = {}  # Those of them that wait only for a grade.
        self._routine_slots = asyncio.Semaphore(_MOST_ROUTINE_AT_ONCE)
        self.tasks = BackgroundTasks()

    def announce(self, view: View) -> None:
        """Draw a view on its own message."""
        if view.address.message:
            with self._using(view.address.message, view) as message:
                if message.shown >= message.newest.revision:
                    self._report(message, message.newest, DeliveryStatus.SHOWN)
                else:
                    self._start_repainting(message)

    def adopt(self, message_id: int, view: View, edit: Edit, options: RenderOptions) -> None:
        """A new message has been sent."""
        with self._using(message_id, view) as message:
            message.shown, message.options = max(message.shown, view.revision), options
            message.drawn_at = ticks()
            message.token = message.token or Token(edit, ticks() + deadlines.TOKEN_SECONDS)

    async def answer(
        self, message_id: int, view: View, draw: Callable[[View], Awaitable[None]], edit: Edit, options: RenderOptions
    ) -> None:
        """Have a press `draw` the newest view. Its `edit` then serves for repaints."""
        with self._using(message_id, view) as message:
            message.options = options
            try:
                await self._draw(message, draw)
                message.token = Token(edit, ticks() + deadlines.TOKEN_SECONDS)
            finally:
                if _needs_repaint(message):
                    self._start_repainting(message)

    def add_badges(self, earned: LateBadges) -> None:
        """Draw a result again, with what its grade has earned."""
        for message in self._messages.values():
            if with_badges(message.newest, *earned):
                self.tasks.start(self._redraw_with_badges(message, earned))

    async def _redraw_with_badges(self, known: _Message, earned: LateBadges) -> None:
        with self._using(known.id, known.newest) as message:
            while message.in_flight:  # The revision stays the same, so nothing else keeps the two edits in order.
                await message.landed.wait()
            if view := with_badges(message.newest, *earned):
                message.newest, message.shown = view, -1
            self._start_repainting(message)

    @contextmanager
    def _using(self, message_id: int, view: View) -> Iterator[_Message]:
        message = self._messages.pop(message_id, None) or _Message(message_id, view)
        self._messages[message_id] = message  # The least recently touched stay in front.
        if view.revision >= message.newest.revision:
            message.newest = view
        message.touched = ticks()
        message.users += 1
        try:
            yield message
        finally:
            message.users -= 1
            self._forget_unused(message)

    def _forget_unused(self, message: _Message) -> None:
        if not message.is_needed:
            self._results.pop(message.id, None)
            if self._services.grader.may_add_badge(message.newest):
                self._results[message.id] = message
            else:
                self._messages.pop(message.id, None)
        self._forget_results()
        oldest = next(iter(self._messages.values()), None)
        if oldest and oldest.touched < ticks() - deadlines.TOKEN_SECONDS:
            del self._messages[oldest.id]
            if oldest.users or oldest.repainting:
                self._messages[oldest.id] = oldest

    def _forget_results(self) -> None:
        """Keep a result only while its grade may add a badge. If grading falls behind, keep only the latest."""
        while self._results:
            first = next(iter(self._results.values()))
            if len(self._results) <= MOST_AWAITING_GRADES and self._services.grader.may_add_badge(first.newest):
                return
            del self._results[first.id]
            if self._messages.get(first.id) is first and not first.is_needed:
                del self._messages[first.id]

    async def _draw(self, message: _Message, draw: Callable[[View], Awaitable[None]]) -> None:
        while _older_on_its_way(message):
            await message.landed.wait()
        view, began = message.newest, ticks()
        message.in_flight.append(view.revision)
        try:
            await draw(view)
        except TimeoutError:
            message.in_doubt, message.rechecks = True, [ticks() + seconds for seconds in _RECHECK_SECONDS]
            raise
        finally:
            message.drawn_at = ticks()
            message.in_flight.remove(view.revision)
            message.landed.set()
            message.landed.clear()
        message.shown = max(message.shown, view.revision)
        self._report(message, view, DeliveryStatus.SHOWN)
        slow = ticks() - began > _SLOW_SECONDS
        if slow or message.in_doubt or message.rechecks:
            self._fix_deadline(message, view, draw_again=slow)

    def _fix_deadline(self, message: _Message, view: View, *, draw_again: bool) -> None:
        """If the clock that this view started is drawn again, it shows the time that it really has."""
        if message.newest is view and (started := view.with_clock_started(self._services.clock.now())):
            message.newest = started
            message.in_doubt |= draw_again

    def _report(self, message: _Message, view: View, status: DeliveryStatus) -> None:
        if session := view.address.session:
            now = self._services.clock.now()
            receipt = Receipt(
                session=session,
                revision=view.revision,
                message=message.id,
                status=status,
                language=message.locale,
                at=now,
            )
            self._services.receipts.add(view.address.lock, receipt)

    def _start_repainting(self, message: _Message) -> None:
        if message.retry_now:
            message.retry_now.set()
        if not message.repainting:
            message.repainting = True
            self.tasks.start(self._repaint_until_shown(message))

    async def _repaint_until_shown(self, message: _Message) -> None:
        failed = 0
        try:
            while _needs_repaint(message) or message.rechecks:
                if not _needs_repaint(message):
                    await self._wait_for_recheck(message)
                    continue
                if message.shown >= message.newest.revision:
                    await self._pause(message, _SLOW_SECONDS)  # For the edit in doubt to land first.
                    message.in_doubt, message.shown = False, -1
                try:
                    await self._repaint(message)
                except DELIVERY_ERRORS as error:
                    if failures.may_pass(error):
                        longest = _LONGEST_URGENT_WAIT if message.newest.is_urgent else _LONGEST_ROUTINE_WAIT
                        await self._pause(message, failures.back_off_seconds(failed, longest))
                        failed += 1
                    elif message.token and not failures.is_deleted(error):
                        message.token = None  # The bot's own may still work.
                    else:
                        log.info("Message %d cannot be updated (%s).", message.id, failures.describe(error))
                        self._give_up(
                            message, DeliveryStatus.DELETED if failures.is_deleted(error) else DeliveryStatus.REFUSED
                        )
                        return
                except _OutOfReach:
                    self._give_up(message, DeliveryStatus.REFUSED)
                    return
        except Exception:
            log.exception("Could not draw message %d.", message.id)
            self._give_up(message, DeliveryStatus.REFUSED)
        finally:
            message.repainting = False
            self._forget_unused(message)

    async def _wait_for_recheck(self, message: _Message) -> None:
        await self._pause(message, message.rechecks[0] - ticks())
        if message.rechecks[0] <= ticks() + _SLOW_SECONDS:
            message.in_doubt, message.rechecks = True, message.rechecks[1:]

    def _give_up(self, message: _Message, status: DeliveryStatus) -> None:
        message.in_doubt, message.rechecks = False, []
        self._report(message, message.newest, status)

    async def _pause(self, message: _Message, seconds: float) -> None:
        """A newer view ends it early."""
        message.retry_now = asyncio.Event()
        with suppress(TimeoutError):
            await asyncio.wait_for(message.retry_now.wait(), seconds)
        message.retry_now = None

    async def _repaint(self, message: _Message) -> None:
        if message.newest.changes_often and not self._services.environment.simulated:
            # Every hand changes the standings, so one edit shows many changes.
            while (wait := message.drawn_at + STANDINGS_GAP_SECONDS - ticks()) > 0.001:
                await asyncio.sleep(wait)
        address, urgent = message.newest.address, message.newest.is_urgent
        if message.token and message.token.expires < ticks():
            message.token = None
        if message.token:
            edit = message.token.edit
        elif address.private or is_outside(address.channel):
            raise _OutOfReach
        else:
            edit = self._client.get_partial_messageable(address.channel).get_partial_message(message.id).edit
        can_embed = await self._can_embed(message)

        async def draw(view: View) -> None:
            outgoing = outgoing_game(view, self._services.clock.now(), message.language, picture=can_embed)
            await outgoing.edit(edit, can_embed=can_embed)

        if message.token and not urgent:
            async with self._routine_slots:
                await self._draw(message, draw)
            return
        if not message.token:
            # A solo hand's clock waits for this, and so holds nobody else up.
            await self._pacer.wait(address.channel, urgent=urgent and not message.newest.is_own)
        if message.shown < message.newest.revision:  # A press may have drawn it meanwhile.
            await self._draw(message, draw)

    async def _can_embed(self, message: _Message) -> bool:
        """Discord may drop a forbidden embed without an error."""
        for known in (message.options and message.options.can_embed, message.newest.address.can_embed):
            if known is not None:
                return bool(known)
        return await channel_allows_embeds(self._client, message.newest.address.channel)


class _OutOfReach(Exception):
    """The message is private, or where the bot is not, so it needs an interaction's token. There is none."""


def _older_on_its_way(message: _Message) -> bool:
    return any(revision < message.newest.revision for revision in message.in_flight)


def _needs_repaint(message: _Message) -> bool:
    on_its_way = message.users > 1 and not message.repainting
    return message.in_doubt or (message.shown < message.newest.revision and not on_its_way)
