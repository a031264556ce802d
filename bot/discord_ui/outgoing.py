"""Turning a page into a request, and falling back to plain text when Discord refuses the rich one."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import discord

from bot.discord_ui import failures
from bot.discord_ui.game_buttons import game_buttons
from bot.present import markup
from bot.present.game_page import game_page
from bot.present.language import Language
from bot.present.page import Page, Picture
from bot.present.pictures import game_picture
from bot.service.views import View

T = TypeVar("T")

_LONGEST_CONTENT, _LONGEST_DESCRIPTION = 2_000, 4_096


@dataclass(frozen=True, slots=True)
class Outgoing:
    """Text with no page is sent as it is."""

    page: Page | str
    buttons: discord.ui.View
    picture: Picture | None = None

    async def deliver(self, send: Callable[..., Awaitable[T]], *, rich: bool, editing: bool) -> T:
        async with asyncio.timeout(failures.REQUEST_SECONDS):
            try:
                return await send(**self._parts(rich, editing))
            except discord.HTTPException as error:
                if not (rich and failures.plain_may_work(error)):
                    raise
                return await send(**self._parts(False, editing))

    def _parts(self, rich: bool, editing: bool) -> dict[str, Any]:
        page, content, embeds, files = self.page, None, [], []
        if rich and isinstance(page, Page):
            embed = discord.Embed(
                title=page.title, description=_cut(page.body, _LONGEST_DESCRIPTION), colour=page.tone.value
            )
            if page.footer:
                embed.set_footer(text=page.footer)
            if self.picture:  # A file is spent by one request, so each attempt wraps a new one.
                files.append(discord.File(io.BytesIO(self.picture.png), "table.png", description=self.picture.alt))
                embed.set_image(url=files[0].uri)
            embeds.append(embed)
        else:
            content = _cut(page.plain if isinstance(page, Page) else page, _LONGEST_CONTENT)
        return {
            "content": content,
            "embeds": embeds,
            "view": self.buttons,
            "attachments" if editing else "files": files,
        }


def outgoing_game(view: View, now: float, language: Language, *, picture: bool) -> Outgoing:
    drawn = game_picture(view, language) if picture and view.settings.pictures else None
    return Outgoing(game_page(view, now, language), game_buttons(view, language), drawn)


def allows_rich(permissions: discord.Permissions) -> bool:
    return permissions.embed_links and permissions.attach_files


def _cut(text: str, most: int) -> str:
    """Drop the middle lines of what is too long. Only the review of a freak round gets there."""
    lines = text.split("\n")
    while markup.length(text) > most and len(lines) > 2:
        middle = len(lines) // 2
        del lines[middle]
        text = "\n".join([*lines[:middle], "…", *lines[middle:]])
    return text
