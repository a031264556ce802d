"""/blackjack stats: one player's profile, and the details behind it."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import button, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present.labels import labels
from bot.present.stats.details import details_page, details_picture
from bot.present.stats.profile import profile_page
from bot.service.stats import player_stats
from cogs.descriptions import TEXT


class StatsCommands(commands.Cog):
    """The command that shows a player's profile."""

    @app_commands.command(description=TEXT["stats"])
    @app_commands.describe(player=TEXT["stats.player"])
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """Show a player's profile, by default the caller's."""
        async with answering(interaction) as reply:
            await show_profile(reply, player or interaction.user)


async def show_profile(reply: Reply, about: discord.User | discord.Member) -> None:
    """Post a member's profile, with the buttons that lead to the rest."""
    await reply.choose_audience()
    await reply.services.grader.catch_up()
    profile, language = await reply.read(player_stats.profile, about.id, about.display_name), reply.language
    buttons = [button(labels(language).details, show_details.id(about.id))]
    await reply.page(profile_page(profile, language), rows(buttons))


@action("stats-details")
async def show_details(reply: Reply, user: int) -> None:
    """Details: the rest of a member's record, in private."""
    reply.keep_private()
    details, language = await reply.read(player_stats.details, user), reply.language
    charted = any(net for net, _ in details.recent) and reply.draws(details.settings)
    picture = await reply.services.worker.run(details_picture, details, language) if charted else None
    await reply.page(details_page(details, language), picture=picture)
