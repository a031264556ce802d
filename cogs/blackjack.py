"""/blackjack: the players' commands."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.discord_ui.client import BlackjackBot
from bot.discord_ui.handlers import account, info, play
from bot.present.standings import RANKING_WORDS, SPAN_WORDS
from bot.service import players
from bot.store import StoreUnavailable
from bot.store.scores import Ranking, Span

Interaction = discord.Interaction[BlackjackBot]
GameName = Literal["casino", "endless", "simple"]

_BET = "100, 2.5k, half or all; 0 plays for the score alone"
_MODE = "casino has every move; endless and simple are hit or stay"


class Blackjack(commands.GroupCog, group_name="blackjack"):
    """Play blackjack against the dealer."""

    @app_commands.command()
    @app_commands.describe(bet=_BET, mode=_MODE, limit="Play by itself: hit while the total is this or under")
    async def start(
        self,
        interaction: Interaction,
        bet: str | None = None,
        mode: GameName | None = None,
        limit: app_commands.Range[int, 2, 20] | None = None,
    ) -> None:
        """Deal yourself a hand, or bring back the one you have open."""
        await interaction.client.desk.serve(interaction, play.start, bet, mode, limit)

    @app_commands.command()
    @app_commands.describe(bet=_BET, mode=_MODE)
    async def table(self, interaction: Interaction, bet: str | None = None, mode: GameName | None = None) -> None:
        """Open this channel's table for up to seven, or bring it back."""
        await interaction.client.desk.serve(interaction, play.open_table, bet, mode)

    @start.autocomplete("bet")
    @table.autocomplete("bet")
    async def suggest_bets(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            wallet = await interaction.client.desk.casino.read(
                players.wallet, interaction.guild_id or 0, interaction.user.id
            )
        except StoreUnavailable:
            return []
        return [Choice(name=label, value=value) for value, label in info.bet_choices(wallet, typed).items()]

    @app_commands.command()
    @app_commands.describe(by="What to rank by", period="Which rounds count; days and weeks turn at 00:00 UTC")
    @app_commands.choices(
        by=[Choice(name=words, value=ranking.value) for ranking, words in RANKING_WORDS.items()],
        period=[Choice(name=words, value=span.name.lower()) for span, words in SPAN_WORDS.items()],
    )
    async def score(
        self, interaction: Interaction, by: Choice[str] | None = None, period: Choice[str] | None = None
    ) -> None:
        """Show the leaderboard, the dealer's running total and your place."""
        ranking, span = (
            Ranking(by.value) if by else Ranking.WINNINGS,
            Span[period.value.upper()] if period else Span.ALL,
        )
        await interaction.client.desk.serve(interaction, info.score, interaction.user.id, ranking, span, 0)

    @app_commands.command()
    @app_commands.describe(player="Whose stats; yours if left out")
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """Show chips, record, streaks, accuracy and luck."""
        # Outside a server, other people's figures are nobody's business.
        shown = player if player and interaction.guild_id else interaction.user
        await interaction.client.desk.serve(interaction, info.stats, shown.id, shown.display_name)

    @app_commands.command()
    async def daily(self, interaction: Interaction) -> None:
        """Collect today's free chips."""
        await interaction.client.desk.serve(interaction, account.daily)

    @app_commands.command()
    async def history(self, interaction: Interaction) -> None:
        """Review your recent rounds, and check that each deal was fair."""
        await interaction.client.desk.serve(interaction, info.recent_rounds, 0)

    @app_commands.command()
    async def rules(self, interaction: Interaction) -> None:
        """Show this server's rules and house edge."""
        await interaction.client.desk.serve(interaction, info.rules)

    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """Learn how to play."""
        await interaction.client.desk.serve(interaction, info.help_text)

    @app_commands.command(name="break")
    @app_commands.describe(length="How long for")
    async def take_break(self, interaction: Interaction, length: Literal["day", "week", "month"] | None = None) -> None:
        """Lock yourself out for a while, in every server."""
        await interaction.client.desk.serve(interaction, account.ask_break, length)

    @app_commands.command()
    async def forget(self, interaction: Interaction) -> None:
        """Delete your data, in every server."""
        await interaction.client.desk.serve(interaction, account.ask_forget)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Blackjack())
