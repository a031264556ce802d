"""/blackjack rules and /blackjack help."""

from discord import app_commands
from discord.ext import commands

from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present.learning import guides
from bot.service.accounts import players
from cogs.descriptions import TEXT


class GuideCommands(commands.Cog):
    """The commands that explain the game."""

    @app_commands.command(description=TEXT["rules"])
    async def rules(self, interaction: Interaction) -> None:
        """Show this server's rules, and their house edge."""
        async with answering(interaction) as reply:
            await reply.choose_audience()
            await reply.page(guides.rules_page(await reply.read(players.server_settings), reply.language))

    @app_commands.command(description=TEXT["help"])
    async def help(self, interaction: Interaction) -> None:
        """Show how to play."""
        async with answering(interaction, private=True) as reply:
            await reply.page(guides.help_page(await reply.read(players.server_settings), reply.language))


@action("rules")
async def show_rules(reply: Reply) -> None:
    """Rules: this server's rules, in private."""
    reply.keep_private()
    await reply.page(guides.rules_page(await reply.read(players.server_settings), reply.language))
