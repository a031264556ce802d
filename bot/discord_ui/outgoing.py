"""Turning a page into a request, and falling back to plain text when Discord refuses the rich one."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

import discord

from bot.core.records import Json
from bot.discord_ui import failures
from bot.discord_ui.controls import Rows
from bot.discord_ui.game_buttons import game_buttons
from bot.discord_ui.rest import PICTURE_NAME, Body
from bot.present import markup
from bot.present.game_page import game_page
from bot.present.language import Language
from bot.present.page import Page, Picture
from bot.present.pictures import game_picture
from bot.service.views import View

T = TypeVar("T")

PRIVATE_FLAG = 1 << 6
_LONGEST_CONTENT, _LONGEST_DESCRIPTION = 2_000, 4_096
_RICH_PERMISSIONS = discord.Permissions(embed_links=True, attach_files=True).value
_NO_MENTIONS: Json = {"parse": []}
_UPLOAD = {"url": f"attachment://{PICTURE_NAME}"}


class Outgoing(NamedTuple):
    """Text with no page is sent as it is."""

    page: Page | str
    buttons: Rows
    picture: Picture | None = None

    async def deliver(self, send: Callable[[Body], Awaitable[T]], *, rich: bool, private: bool = False) -> T:
        """`private` is for a new message: an edit cannot change it."""
        async with asyncio.timeout(failures.REQUEST_SECONDS):
            try:
                return await send(self._body(rich, private))
            except discord.HTTPException as error:
                if not (rich and failures.plain_may_work(error)):
                    raise
                return await send(self._body(False, private))

    def _body(self, rich: bool, private: bool) -> Body:
        page, png = self.page, None
        # An edit keeps whatever it leaves out, so every part is named.
        message: Json = {
            "content": None,
            "embeds": [],
            "attachments": [],
            "components": self.buttons,
            "allowed_mentions": _NO_MENTIONS,
        }
        if private:
            message["flags"] = PRIVATE_FLAG
        if not (rich and isinstance(page, Page)):
            message["content"] = _cut(page.plain if isinstance(page, Page) else page, _LONGEST_CONTENT)
            return Body(message)
        embed: Json = {"title": page.title, "color": int(page.tone)}
        if page.body:
            embed["description"] = _cut(page.body, _LONGEST_DESCRIPTION)
        if page.footer:
            embed["footer"] = {"text": page.footer}
        if self.picture:
            embed["image"], png = _UPLOAD, self.picture.png
            message["attachments"] = [{"id": 0, "filename": PICTURE_NAME, "description": self.picture.alt}]
        message["embeds"] = [embed]
        return Body(message, png)


def outgoing_game(view: View, now: float, language: Language, *, picture: bool) -> Outgoing:
    drawn = game_picture(view, language) if picture and view.settings.pictures else None
    return Outgoing(game_page(view, now, language), game_buttons(view, language), drawn)


def allows_rich(permissions: int) -> bool:
    return permissions & _RICH_PERMISSIONS == _RICH_PERMISSIONS


def _cut(text: str, most: int) -> str:
    """Drop the middle lines of what is too long. Only the review of a freak round gets there."""
    lines = text.split("\n")
    while markup.length(text) > most and len(lines) > 2:
        middle = len(lines) // 2
        del lines[middle]
        text = "\n".join([*lines[:middle], "…", *lines[middle:]])
    return text
