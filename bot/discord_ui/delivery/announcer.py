"""Posting announcements. `bot/service/announcements.py` says how each is kept to once, and when that can fail.

A cog writes each topic's message, just before it is sent, in a function that it marks with `@writes(topic)`.
"""

import asyncio
import hashlib
import itertools
import logging
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import discord

from bot.discord_ui import failures
from bot.discord_ui.delivery.background import BackgroundTasks
from bot.discord_ui.delivery.outgoing import Outgoing, channel_allows_embeds, notifying, outgoing_game
from bot.discord_ui.delivery.pacer import Pacer
from bot.discord_ui.delivery.requests import TryLater, in_one_try
from bot.discord_ui.failures import DELIVERY_ERRORS
from bot.present import markup
from bot.present.language import Language, language_for
from bot.service import announcements, languages
from bot.service.game.delivery import NewMessageReceipt
from bot.service.refusals import Refusal
from bot.service.runtime.discord_clock import ticks
from bot.service.runtime.services import Services
from bot.service.views import View
from bot.store import CommitUnknown, Lock, StoreUnavailable
from bot.store.announcements import Announcement, PostStatus, Topic

log = logging.getLogger(__name__)

_LONGEST_WAIT_SECONDS = 60
_FRESH_SECONDS = 2


class Assignment(NamedTuple):
    """What a writer is given. `draws` says whether the message may have a picture."""

    announcement: Announcement
    services: Services
    language: Language
    draws: bool


class Post(NamedTuple):
    """What a writer returns: a message, and whom it mentions. A game's view becomes that game's own message."""

    message: Outgoing | View
    users: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()


# It returns None if there is nothing left to say.
Writer = Callable[[Assignment], Awaitable[Post | None]]
_WRITERS: dict[Topic, Writer] = {}


def writes(topic: Topic) -> Callable[[Writer], Writer]:
    """Declare the function that writes a topic's messages."""

    def declare(writer: Writer) -> Writer:
        _WRITERS[topic] = writer
        return writer

    return declare


class Announcer:
    """Posts announcements with the bot's own token. It tries again until one expires, unless Discord says no."""

    def __init__(self, client: discord.Client, services: Services, pacer: Pacer) -> None:
        self._client, self._services, self._pacer = client, services, pacer
        self.tasks = BackgroundTasks()
        self._nonce_echoed = False

    def post(self, announcement: Announcement) -> None:
        self.tasks.start_once(self._post_until_done, announcement)

    async def _post_until_done(self, announcement: Announcement) -> None:
        try:
            for failed in itertools.count():
                try:
                    if await self._try(announcement):
                        return
                except CommitUnknown:  # Of the claim, so nothing was sent.
                    await self._record(announcement, PostStatus.WAITING)
                except TryLater as later:  # The claim goes back first, so that a kill in the wait loses nothing.
                    await self._record(announcement, PostStatus.WAITING)
                    await asyncio.sleep(later.seconds)
                except (StoreUnavailable, Refusal) as error:
                    log.debug("An announcement must wait (%s).", type(error).__name__)
                await asyncio.sleep(failures.back_off_seconds(failed, _LONGEST_WAIT_SECONDS))
        except Exception:
            log.exception("Could not write the announcement %s %d.", announcement.topic, announcement.number)

    async def _try(self, announcement: Announcement) -> bool:
        """Try once to post it. Returns whether it is dealt with."""
        services, can_embed = self._services, announcement.can_embed
        if can_embed is None:
            can_embed = await channel_allows_embeds(self._client, announcement.channel)
        await self._pacer.wait(None, urgent=False)
        settings = await services.runner.read(lambda tx: tx.settings(announcement.guild))
        language = language_for(languages.of_shared_message(settings.language, announcement.locale))
        assignment = Assignment(announcement, services, language, bool(can_embed and settings.pictures))
        post = await _WRITERS[announcement.topic](assignment) if services.clock.now() < announcement.expires else None
        message = post and _as_outgoing(post.message, assignment)
        # A kill between the claim and Discord's answer can lose the message, so claim only when that will be quick.
        if not await services.connectivity.confirm_api(ticks() - _FRESH_SECONDS):
            return False
        if not await services.runner.write(Lock(), announcements.claim, announcement):
            return True
        outcome = PostStatus.SKIPPED
        if post and message and services.clock.now() < announcement.expires:
            outcome = await self._send(announcement, post, message, bool(can_embed))
        await self._record(announcement, outcome)
        return outcome is not PostStatus.WAITING

    async def _send(self, announcement: Announcement, post: Post, message: Outgoing, can_embed: bool) -> PostStatus:
        services = self._services
        mentions = f"{markup.roles(post.roles)} {markup.users(post.users)}".strip()
        only_them = notifying(post.users, post.roles)

        def send(content: str | None, **parts: Any) -> Awaitable[discord.Message]:
            text = "\n".join(filter(None, (mentions, content))) or None
            channel = self._client.get_partial_messageable(announcement.channel)
            return in_one_try(channel.send(text, allowed_mentions=only_them, nonce=_nonce(announcement), **parts))

        try:
            sent = await message.send(send, can_embed=can_embed)
        except DELIVERY_ERRORS as error:
            if failures.may_pass(error):
                return PostStatus.WAITING
            log.info("Cannot post in channel %d (%s).", announcement.channel, failures.describe(error))
            return PostStatus.CHANNEL_GONE if failures.is_deleted(error) else PostStatus.FORBIDDEN
        self._nonce_echoed = sent.nonce is not None
        if not isinstance(post.message, Outgoing) and (session := post.message.address.session):
            receipt = NewMessageReceipt(
                session=session,
                revision=post.message.revision,
                channel=announcement.channel,
                message=sent.id,
                private=False,
                can_embed=can_embed,
                language=announcement.locale,
                at=services.clock.now(),
            )
            services.receipts.add(post.message.address.lock, receipt)
        return PostStatus.POSTED

    async def _record(self, announcement: Announcement, outcome: PostStatus) -> None:
        for failed in itertools.count():
            try:
                await self._services.runner.write(
                    Lock(), announcements.record, announcement, outcome, self._nonce_echoed
                )
                return
            except StoreUnavailable:
                await asyncio.sleep(failures.back_off_seconds(failed, _LONGEST_WAIT_SECONDS))


def _as_outgoing(message: Outgoing | View, assignment: Assignment) -> Outgoing:
    if isinstance(message, Outgoing):
        return message
    return outgoing_game(message, assignment.services.clock.now(), assignment.language, picture=assignment.draws)


def _nonce(announcement: Announcement) -> str:
    """The same for every try, so that Discord drops the second if only the first one's answer was lost."""
    name = f"{announcement.guild}:{announcement.topic}:{announcement.number}:{announcement.part}"
    return hashlib.sha256(name.encode()).hexdigest()[:24]
