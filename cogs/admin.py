"""/blackjack-admin: for members with Manage Server."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_ui.client import BlackjackBot
from bot.discord_ui.handlers import admin, balance_import, settings
from bot.present.commands import descriptions
from bot.present.language import ENGLISH

Interaction = discord.Interaction[BlackjackBot]

_TEXT = descriptions(ENGLISH)


@app_commands.default_permissions(manage_guild=True)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class Admin(commands.GroupCog, group_name="blackjack-admin", group_description=_TEXT["blackjack-admin"]):
    @app_commands.command(description=_TEXT["settings"])
    async def settings(self, interaction: Interaction) -> None:
        await interaction.client.serve(interaction, settings.show)

    @app_commands.command(description=_TEXT["chips"])
    @app_commands.describe(player=_TEXT["chips.player"], amount=_TEXT["chips.amount"], reason=_TEXT["chips.reason"])
    async def chips(self, interaction: Interaction, player: discord.User, amount: int, reason: str = "") -> None:
        await interaction.client.serve(interaction, admin.give_chips, player, amount, reason)

    @app_commands.command(description=_TEXT["bar"])
    @app_commands.describe(player=_TEXT["chips.player"], reason=_TEXT["chips.reason"])
    async def bar(self, interaction: Interaction, player: discord.User, reason: str = "") -> None:
        await interaction.client.serve(interaction, admin.bar, player, reason)

    @app_commands.command(description=_TEXT["unbar"])
    @app_commands.describe(player=_TEXT["chips.player"])
    async def unbar(self, interaction: Interaction, player: discord.User) -> None:
        await interaction.client.serve(interaction, admin.unbar, player)

    @app_commands.command(description=_TEXT["close"])
    async def close(self, interaction: Interaction) -> None:
        await interaction.client.serve(interaction, admin.ask_close)

    @app_commands.command(name="import", description=_TEXT["import"])
    @app_commands.describe(file=_TEXT["import.file"])
    async def import_balances(self, interaction: Interaction, file: discord.Attachment) -> None:
        await interaction.client.serve(interaction, balance_import.preview, file, interaction.client.user_id)

    @app_commands.command(description=_TEXT["log"])
    async def log(self, interaction: Interaction) -> None:
        await interaction.client.serve(interaction, admin.show_log, 0)

    @app_commands.command(description=_TEXT["reset"])
    @app_commands.describe(player=_TEXT["reset.player"])
    async def reset(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await interaction.client.serve(interaction, admin.ask_reset, player)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Admin())
