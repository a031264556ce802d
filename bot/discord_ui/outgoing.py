"""Turning a page into a request, and falling back to plain text when Discord refuses the rich one."""

import io
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import aiohttp
import discord

from bot.discord_ui.controls import game_controls
from bot.present.game import game_page
from bot.present.page import Page, Picture
from bot.present.pictures import game_picture
from bot.service.views import Screen

T = TypeVar("T")

DELIVERY_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_PLAIN_MAY_WORK = (50013, 40005, 400001)  # No permission, too large, uploads restricted.
_LONGEST_CONTENT, _LONGEST_DESCRIPTION = 2_000, 4_096


@dataclass(frozen=True, slots=True)
class Draft:
    """Text with no page is sent as it is."""

    page: Page | str
    view: discord.ui.View
    picture: Picture | None = None

    async def deliver(self, send: Callable[..., Awaitable[T]], *, rich: bool, editing: bool) -> T:
        """A draft is delivered once."""
        try:
            return await send(**self._parts(rich, editing))
        except discord.HTTPException as error:
            if not rich or (error.code not in _PLAIN_MAY_WORK and error.status != 413):
                raise
            return await send(**self._parts(False, editing))
        finally:
            self.view.clear_items()  # Its buttons refer back to it, which would leave them to the garbage collector.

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
        return {"content": content, "embeds": embeds, "view": self.view, "attachments" if editing else "files": files}


def game_draft(screen: Screen, *, picture: bool) -> Draft:
    return Draft(
        game_page(screen), game_controls(screen), game_picture(screen) if picture and screen.settings.pictures else None
    )


def allows_rich(permissions: discord.Permissions) -> bool:
    return permissions.embed_links and permissions.attach_files


def describe(error: BaseException) -> str:
    """For the log. Other errors' own text can hold a URL with an interaction's token."""
    return (
        f"HTTP {error.status}, code {error.code}" if isinstance(error, discord.HTTPException) else type(error).__name__
    )


def _cut(text: str, most: int) -> str:
    """Drop the middle of what is too long. Only a review of a freak round gets there, and its proof is at the end."""
    if len(text) <= most:
        return text
    head, tail = text[: most // 4].rpartition("\n")[0], text[3 - most * 3 // 4 :].partition("\n")[2]
    return f"{head}\n…\n{tail}"
