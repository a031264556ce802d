"""/blackjack-admin import: setting balances from an attached file."""

import asyncio
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.failures import DELIVERY_ERRORS
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present import account
from bot.present.management import balance_import as pages
from bot.service.management import admin, balance_import
from bot.service.management.balance_file import MOST_BYTES, BadFile, Problem
from bot.service.refusals import DownloadFailed
from bot.store import StoreUnavailable
from cogs.confirmation import confirmation
from cogs.descriptions import TEXT

_DOWNLOAD_SECONDS = 60
_POLL_SECONDS = 0.5


class ImportCommands(commands.Cog):
    """The command that imports balances."""

    @app_commands.command(name="import", description=TEXT["import"])
    @app_commands.describe(file=TEXT["import.file"], divide_by=TEXT["import.divide_by"])
    async def import_balances(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        divide_by: app_commands.Range[int, 1, balance_import.LARGEST_DIVISOR] = 1,
    ) -> None:
        """Read the file, and show what it would set."""
        async with answering(interaction, private=True) as reply:
            await reply.read(admin.require_admin)
            if file.size > MOST_BYTES:
                raise BadFile(Problem.TOO_BIG)
            try:
                async with asyncio.timeout(_DOWNLOAD_SECONDS):
                    saved = await file.read()
            except DELIVERY_ERRORS:
                raise DownloadFailed from None
            worker, bot_user = reply.services.background_worker, interaction.client.user_id
            prepared = await worker.run(balance_import.prepare, saved, reply.caller.guild, bot_user, max(divide_by, 1))
            found = await reply.write(balance_import.begin_preview, prepared)
            for part in prepared.parts:
                await reply.services.runner.write(reply.caller.lock, balance_import.store_part, found.id, part)
            buttons = confirmation(reply.language, confirm.id(found.id), cancel.id(found.id))
            await reply.page(pages.preview_page(found, reply.language), buttons)


@action("import")
async def confirm(reply: Reply, import_id: int) -> None:
    """Confirm: set the balances, and say when that is done."""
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


@action("import-cancel")
async def cancel(reply: Reply, import_id: int) -> None:
    """Cancel: drop the preview, unless it has been confirmed."""
    too_late = await reply.write(balance_import.cancel, import_id)
    await reply.replace(
        pages.confirmed_page(too_late, reply.language) if too_late else account.cancelled(reply.language)
    )
