"""/blackjack-admin: for members with Manage Server."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_ui.client import BlackjackBot
from bot.discord_ui.handlers import admin as managing

Interaction = discord.Interaction[BlackjackBot]


@app_commands.default_permissions(manage_guild=True)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class Admin(commands.GroupCog, group_name="blackjack-admin"):
    """Run this server's casino."""

    @app_commands.command()
    async def settings(self, interaction: Interaction) -> None:
        """Open the panel for house rules, bets, clocks and who may play."""
        await interaction.client.desk.serve(interaction, managing.show_settings)

    @app_commands.command()
    @app_commands.describe(player="Who", amount="Whole chips; a negative number takes them", reason="Why, for the log")
    async def chips(self, interaction: Interaction, player: discord.User, amount: int, reason: str = "") -> None:
        """Give or take chips."""
        await interaction.client.desk.serve(interaction, managing.give_chips, player, amount, reason)

    @app_commands.command()
    async def log(self, interaction: Interaction) -> None:
        """Read who gave, took or reset what, and why."""
        await interaction.client.desk.serve(interaction, managing.show_log, 0)

    @app_commands.command()
    @app_commands.describe(player="Start only this player afresh")
    async def reset(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """Start a new season, or start one player afresh."""
        await interaction.client.desk.serve(interaction, managing.ask_reset, player)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Admin())
