"""/blackjack-admin export: this server's players, as a CSV file."""

from discord import app_commands
from discord.ext import commands

from bot.discord_ui.client import Interaction, answering
from bot.present.management.balance_export import export_message, nobody_page
from bot.service.management.balance_export import ExportFile, add_page, read_page
from cogs.descriptions import TEXT


class ExportCommands(commands.Cog):
    """The command that exports balances."""

    @app_commands.command(name="export", description=TEXT["export"])
    async def export_balances(self, interaction: Interaction) -> None:
        """Attach the file, or for a very large server several, each to a message of its own."""
        async with answering(interaction, private=True) as reply:
            files: list[ExportFile] = []
            after: int | None = 0
            while after is not None:
                page = await reply.read(read_page, after, interaction.client.user_id)
                add_page(files, page, interaction.filesize_limit)
                if after := page.last:
                    await reply.acknowledge()
            if not files:
                await reply.page(nobody_page(reply.language))
            for index in range(len(files)):
                await reply.file(*export_message(files, index, reply.services.clock.now(), reply.language))
