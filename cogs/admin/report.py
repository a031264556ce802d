"""/blackjack-admin report: who is playing, and where the chips come from."""

from discord import app_commands
from discord.ext import commands

from bot.discord_ui.client import Interaction, answering
from bot.present.management.report import report_page, report_picture
from bot.service.management.report import report
from cogs.descriptions import TEXT


class ReportCommands(commands.Cog):
    """The command that shows an owner their server's figures."""

    @app_commands.command(name="report", description=TEXT["report"])
    async def show_report(self, interaction: Interaction) -> None:
        """Show the server's players and chips, with a chart once somebody has played."""
        async with answering(interaction, private=True) as reply:
            found, language = await reply.read(report), reply.language
            charted = any(day.players for day in found.days) and reply.draws(found.settings)
            picture = await reply.services.worker.run(report_picture, found, language) if charted else None
            await reply.page(report_page(found, language), picture=picture)
