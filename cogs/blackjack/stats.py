"""/blackjack stats: how one player is doing."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_ui.client import Interaction, answering
from bot.present.stats.player_stats import stats_page, stats_picture
from bot.service.refusals import OthersArePrivate
from bot.service.stats import player_stats
from cogs.descriptions import TEXT


class StatsCommands(commands.Cog):
    """The command that shows a player's record."""

    @app_commands.command(description=TEXT["stats"])
    @app_commands.describe(player=TEXT["stats.player"])
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """Show a player's record, by default the caller's."""
        async with answering(interaction) as reply:
            about = player or interaction.user
            if not interaction.guild_id and about.id != interaction.user.id:
                raise OthersArePrivate
            await reply.choose_audience()
            await reply.services.grader.catch_up()
            found = await reply.services.runner.read(
                player_stats.stats, reply.caller.guild, about.id, about.display_name
            )
            charted = found.recent and reply.draws(found.settings)
            picture = await reply.services.worker.run(stats_picture, found, reply.language) if charted else None
            await reply.page(stats_page(found, reply.language), picture=picture)
