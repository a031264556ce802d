"""Turning a page into a Discord message, and falling back to plain text when Discord refuses the embed."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import discord

from bot.discord_ui import failures
from bot.discord_ui.command_mentions import tappable
from bot.discord_ui.controls import Rows, as_view
from bot.discord_ui.delivery import requests
from bot.discord_ui.game_buttons import game_buttons
from bot.present import markup
from bot.present.game.game_page import game_page
from bot.present.game.pictures import game_picture
from bot.present.language import Language
from bot.present.page import Attachment, Page, Picture
from bot.service.views import View

log = logging.getLogger(__name__)
T = TypeVar("T")
# Any of discord.py's methods that edit a message.
Edit = Callable[..., Awaitable[object]]

_LONGEST_CONTENT, _LONGEST_DESCRIPTION = 2_000, 4_096
_PICTURE_NAME = "table.png"
_CACHE_SECONDS = 10


class Outgoing(NamedTuple):
    """A message that is ready to go. Text with no page is sent as it is."""

    page: Page | str
    buttons: Rows
    picture: Picture | None = None
    mention: int | None = None  # The one user whom it notifies, as a new message.

    async def send(self, method: Callable[..., Awaitable[T]], *, can_embed: bool) -> T:
        """Send it as a new message, by one of discord.py's methods for that."""

        def request(**parts: Any) -> Awaitable[T]:
            if self.mention:
                parts["content"] = "\n".join(filter(None, (markup.users([self.mention]), parts["content"])))
                parts["allowed_mentions"] = notifying([self.mention])
            return requests.result_of(method(**parts))

        return await self._or_as_text(request, can_embed)

    async def edit(self, method: Edit, *, can_embed: bool) -> None:
        """Put it in place of all that a message holds."""
        await self._or_as_text(
            lambda files, **parts: requests.until_accepted(method(attachments=files, **parts)), can_embed
        )

    async def _or_as_text(self, request: Callable[..., Awaitable[T]], can_embed: bool) -> T:
        view = as_view(self.buttons)
        if can_embed and isinstance(self.page, Page):
            try:
                return await request(content=None, view=view, **self._as_embed(self.page))
            except discord.HTTPException as error:
                if not failures.text_may_work(error):
                    raise
                if failures.is_our_fault(error):
                    log.error("Discord refused an embed of ours: %s", error.text)
        text = self.page.plain if isinstance(self.page, Page) else self.page
        return await request(content=_cut(tappable(text), _LONGEST_CONTENT), view=view, embeds=[], files=[])

    def _as_embed(self, page: Page) -> dict[str, Any]:
        description = _cut(tappable(page.body, in_embed=True), _LONGEST_DESCRIPTION) or None
        embed, files = discord.Embed(title=page.title, description=description, colour=int(page.tone)), []
        if page.footer:
            embed.set_footer(text=page.footer)
        if self.picture:
            files = [discord.File(io.BytesIO(self.picture.png), _PICTURE_NAME, description=self.picture.alt)]
            embed.set_image(url=files[0].uri)
        return {"embeds": [embed], "files": files}


class OutgoingFile(NamedTuple):
    """A message with a file to download. It is plain text, so it needs no permission to embed."""

    page: Page
    attachment: Attachment

    async def send(self, method: Callable[..., Awaitable[T]], *, can_embed: bool) -> T:
        """Send it as a new message, or else say that the file was refused."""
        file = discord.File(io.BytesIO(self.attachment.content), self.attachment.name)
        try:
            return await requests.result_of(method(content=tappable(self.page.plain), files=[file]))
        except discord.HTTPException as error:
            if not failures.text_may_work(error):
                raise
        return await requests.result_of(method(content=self.attachment.if_refused, files=[]))


def outgoing_game(view: View, now: float, language: Language, *, picture: bool) -> Outgoing:
    """A game's words, buttons and picture."""
    drawn = game_picture(view, language) if picture and view.settings.pictures else None
    return Outgoing(game_page(view, now, language), game_buttons(view, language), drawn)


def notifying(users: Iterable[int], roles: Iterable[int] = ()) -> discord.AllowedMentions:
    """Lets a message notify these, and nobody else whom its text may name."""
    return discord.AllowedMentions(
        everyone=False,
        replied_user=False,
        users=[discord.Object(each) for each in users],
        roles=[discord.Object(each) for each in roles] or False,
    )


def allows_embeds(permissions: discord.Permissions) -> bool:
    return permissions.embed_links and permissions.attach_files


async def channel_allows_embeds(client: discord.Client, channel_id: int) -> bool:
    """Whether the bot may embed there, for when no interaction says. True if the channel is not cached."""
    with suppress(TimeoutError):  # Servers arrive some time after the connection.
        await asyncio.wait_for(client.wait_until_ready(), _CACHE_SECONDS)
    channel = client.get_channel(channel_id)
    channel = channel.parent if isinstance(channel, discord.Thread) else channel
    if isinstance(channel, discord.abc.GuildChannel) and channel.guild.me:
        return allows_embeds(channel.permissions_for(channel.guild.me))
    return True


def _cut(text: str, most: int) -> str:
    """Drop the middle lines of what is too long. Only the review of a freak round gets there."""
    lines = text.split("\n")
    while markup.length(text) > most and len(lines) > 2:
        middle = len(lines) // 2
        del lines[middle]
        text = "\n".join([*lines[:middle], "…", *lines[middle:]])
    return text
