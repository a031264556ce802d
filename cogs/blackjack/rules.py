"""/blackjack rules: this server's game, with the other games and the fine print behind buttons."""

from enum import StrEnum, auto

from discord import app_commands
from discord.ext import commands

from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import Rows, button, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present.labels import labels
from bot.present.learning import rules
from bot.present.page import Page
from bot.service.accounts import players
from bot.service.game.contests.terms import terms_of
from cogs.descriptions import TEXT


class RulesPage(StrEnum):
    """The pages of the rules."""

    GAME = auto()
    OTHER_GAMES = auto()
    FINE_PRINT = auto()


class RulesCommands(commands.Cog):
    """The command that gives the rules."""

    @app_commands.command(description=TEXT["rules"])
    async def rules(self, interaction: Interaction) -> None:
        """Show this server's rules, and their house edge."""
        async with answering(interaction) as reply:
            await reply.choose_audience()
            await reply.page(*await _screen(reply, RulesPage.GAME))


@action("rules")
async def show_rules(reply: Reply) -> None:
    """Rules, under a game: this server's rules, in a new private message."""
    reply.keep_private()
    await reply.page(*await _screen(reply, RulesPage.GAME))


@action("contest-rules")
async def show_contest_rules(reply: Reply, contest: int) -> None:
    """Rules, in a tournament, the cup or a duel: those that it is played by, in a new private message."""
    reply.keep_private()
    await reply.page(rules.contest_rules_page(await reply.read(terms_of, contest), reply.language))


@action("rules-page")
async def turn_to(reply: Reply, page: RulesPage) -> None:
    """Another page of the rules. Rules that were posted for the channel stay as they are."""
    reply.keep_private()
    show = reply.replace if reply.caller.message_is_private else reply.page
    await show(*await _screen(reply, page))


async def _screen(reply: Reply, shown: RulesPage) -> tuple[Page, Rows]:
    settings, words = await reply.read(players.server_settings), labels(reply.language)
    pages = {
        RulesPage.GAME: (words.rules, rules.rules_page),
        RulesPage.OTHER_GAMES: (words.other_games, rules.other_games_page),
        RulesPage.FINE_PRINT: (words.fine_print, rules.fine_print_page),
    }
    others = [button(label, turn_to.id(page)) for page, (label, _) in pages.items() if page is not shown]
    _, write = pages[shown]
    return write(settings, reply.language), rows(others)
