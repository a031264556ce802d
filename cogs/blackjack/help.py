"""/blackjack help: how to play, with the moves and the other commands behind buttons."""

from enum import StrEnum, auto

from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import button, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present.labels import labels
from bot.present.learning.help import basics_page, commands_page, moves_page
from bot.service.accounts import players
from cogs.blackjack.solo import play
from cogs.descriptions import TEXT


class HelpPage(StrEnum):
    """The pages of help."""

    BASICS = auto()
    MOVES = auto()
    COMMANDS = auto()


class HelpCommands(commands.Cog):
    """The command that explains the game."""

    @app_commands.command(description=TEXT["help"])
    async def help(self, interaction: Interaction) -> None:
        """Show how to play."""
        async with answering(interaction) as reply:
            await show_help(reply, HelpPage.BASICS)


@action("help")
async def show_help(reply: Reply, shown: HelpPage) -> None:
    """A page of help, with Play and a button for each of the other pages."""
    reply.keep_private()
    settings, words = await reply.read(players.server_settings), labels(reply.language)
    pages = {
        HelpPage.MOVES: (words.moves, moves_page),
        HelpPage.COMMANDS: (words.commands, commands_page),
        HelpPage.BASICS: (words.back, basics_page),
    }
    others = [button(label, show_help.id(page)) for page, (label, _) in pages.items() if page is not shown]
    _, write = pages[shown]
    deal = button(words.play, play.id(), style=ButtonStyle.primary)
    # As plain text, where the commands' links have a phone's whole width.
    await reply.replace(write(settings, reply.language).headed, rows([deal, *others]))
