"""Handlers for importing balances from an attached file."""

import asyncio
from contextlib import suppress

import discord

from bot.discord_ui.controls import button, rows
from bot.discord_ui.failures import DELIVERY_ERRORS
from bot.discord_ui.reply import Reply
from bot.present import account
from bot.present import balance_import as pages
from bot.present.labels import labels
from bot.service import admin, balance_import
from bot.service.balance_file import MOST_BYTES, BadFile, Problem
from bot.service.refusals import DownloadFailed
from bot.store import StoreUnavailable

_DOWNLOAD_SECONDS = 60
_POLL_SECONDS = 0.5


async def preview(reply: Reply, file: discord.Attachment, bot_user: int) -> None:
    """Read the file, store it, and show what Confirm would do."""
    reply.keep_private()
    await reply.read(admin.settings_of)
    if file.size > MOST_BYTES:
        raise BadFile(Problem.TOO_BIG)
    try:
        async with asyncio.timeout(_DOWNLOAD_SECONDS):
            saved = await file.read()
    except DELIVERY_ERRORS:
        raise DownloadFailed from None
    prepared = await reply.services.background_coach.think(balance_import.prepare, saved, reply.caller.guild, bot_user)
    found, words = await reply.write(balance_import.begin_preview, prepared), labels(reply.language)
    for part in prepared.parts:
        await reply.services.runner.write(reply.caller.lock, balance_import.store_part, found.id, part)
    buttons = [
        button(words.confirm, "import", found.id, style=discord.ButtonStyle.danger),
        button(words.cancel, "import-cancel", found.id),
    ]
    await reply.page(pages.preview_page(found, reply.language), rows(buttons))


async def confirm(reply: Reply, import_id: int) -> None:
    """Start the import, and say when it is done."""
    confirmed = await reply.write(balance_import.confirm, import_id)
    await reply.replace(pages.confirmed_page(confirmed, reply.language))
    if not confirmed.complete:
        while not confirmed.complete:
            await asyncio.sleep(_POLL_SECONDS)
            with suppress(StoreUnavailable):  # The import goes on, so this must not say that nothing was changed.
                confirmed = confirmed._replace(
                    complete=await reply.services.runner.read(balance_import.is_done, import_id)
                )
        await reply.replace(pages.confirmed_page(confirmed, reply.language))


async def cancel(reply: Reply, import_id: int) -> None:
    """Discard the preview, unless it has been confirmed."""
    too_late = await reply.write(balance_import.cancel, import_id)
    await reply.replace(
        pages.confirmed_page(too_late, reply.language) if too_late else account.cancelled(reply.language)
    )
