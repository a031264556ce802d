"""/blackjack: the players' commands, one module for each subject, and the one listener for every button."""

import asyncio
from functools import partial

import discord
from discord.ext import commands

from bot.discord_ui import deadlines, routing
from bot.discord_ui.client import Interaction
from bot.discord_ui.double_taps import DoubleTaps
from bot.discord_ui.translator import Translator
from cogs.blackjack.account import AccountCommands
from cogs.blackjack.boards import BoardCommands
from cogs.blackjack.challenge import ChallengeCommands
from cogs.blackjack.chart import ChartCommands
from cogs.blackjack.cup import CupCommands
from cogs.blackjack.drills import DrillCommands
from cogs.blackjack.duel import DuelCommands
from cogs.blackjack.help import HelpCommands
from cogs.blackjack.history import HistoryCommands
from cogs.blackjack.practice import PracticeCommands
from cogs.blackjack.rules import RulesCommands
from cogs.blackjack.solo import SoloCommands
from cogs.blackjack.stats import CardMenu, StatsCommands
from cogs.blackjack.table import TableCommands
from cogs.blackjack.tournament import TournamentCommands
from cogs.descriptions import TEXT


class Blackjack(
    SoloCommands,
    TableCommands,
    DuelCommands,
    TournamentCommands,
    CupCommands,
    ChartCommands,
    DrillCommands,
    PracticeCommands,
    ChallengeCommands,
    BoardCommands,
    StatsCommands,
    HistoryCommands,
    RulesCommands,
    HelpCommands,
    AccountCommands,
    commands.GroupCog,
    group_name="blackjack",
    group_description=TEXT["blackjack"],
):
    """The /blackjack group, put together from each subject's commands."""

    def __init__(self) -> None:
        super().__init__()
        self._taps = DoubleTaps()

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """Hand each button, menu and form to its handler."""
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        if not str(dict(interaction.data or {}).get("custom_id")).startswith(routing.PREFIX):
            # It may belong to a view of discord.py's. If that does not answer, the player is told what to type.
            await asyncio.sleep(deadlines.UNCLAIMED_SECONDS)
            if interaction.response.is_done():
                return
        await interaction.client.dispatcher.serve(interaction, partial(routing.route, taps=self._taps))


async def setup(bot: commands.Bot) -> None:
    await bot.tree.set_translator(Translator())
    await bot.add_cog(Blackjack())
    bot.tree.add_command(CardMenu(), override=True)
