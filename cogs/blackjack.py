"""/blackjack: the players' commands."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.core import Mode
from bot.discord_ui.client import BlackjackBot
from bot.discord_ui.handlers import account, challenge, info, play, table, teaching, tournament
from bot.discord_ui.translator import Translator
from bot.present.commands import descriptions
from bot.present.drill import topic_words
from bot.present.house_rules import preset_names
from bot.present.language import ENGLISH, language_for
from bot.present.standings import ranking_words, span_words
from bot.service import players
from bot.service.drill_questions import Topic
from bot.service.solo import Wish
from bot.service.tournaments import Terms
from bot.store import StoreUnavailable
from bot.store.scores import Ranking, Span

Interaction = discord.Interaction[BlackjackBot]
GameName = Literal["casino", "endless", "simple"]

_TEXT = descriptions(ENGLISH)
_PRESETS = [Choice(name=name, value=key) for key, name in preset_names(ENGLISH).items()]


class Blackjack(commands.GroupCog, group_name="blackjack", group_description=_TEXT["blackjack"]):
    @app_commands.command(description=_TEXT["start"])
    @app_commands.describe(
        bet=_TEXT["start.bet"],
        mode=_TEXT["start.mode"],
        limit=_TEXT["start.limit"],
        private=_TEXT["start.private"],
        seed=_TEXT["start.seed"],
    )
    async def start(
        self,
        interaction: Interaction,
        bet: str | None = None,
        mode: GameName | None = None,
        limit: app_commands.Range[int, 2, 20] | None = None,
        private: bool | None = None,
        seed: app_commands.Range[int, 0, 999_999_999_999_999] | None = None,
    ) -> None:
        wish = Wish(bet, Mode(mode) if mode else None, limit, seed)
        await interaction.client.serve(interaction, play.start, wish, private)

    @app_commands.command(name="table", description=_TEXT["table"])
    @app_commands.describe(bet=_TEXT["start.bet"], mode=_TEXT["start.mode"])
    async def open_table(self, interaction: Interaction, bet: str | None = None, mode: GameName | None = None) -> None:
        await interaction.client.serve(interaction, table.open_table, bet, Mode(mode) if mode else None)

    @start.autocomplete("bet")
    @open_table.autocomplete("bet")
    async def suggest_bets(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            funds = await interaction.client.services.runner.read(
                players.funds, interaction.guild_id or 0, interaction.user.id
            )
        except StoreUnavailable:
            return []
        choices = info.bet_choices(funds, typed, language_for(interaction.locale.value))
        return [Choice(name=label, value=value) for value, label in choices.items()]

    @app_commands.command(description=_TEXT["score"])
    @app_commands.describe(by=_TEXT["score.by"], period=_TEXT["score.period"])
    @app_commands.choices(
        by=[Choice(name=words, value=ranking.value) for ranking, words in ranking_words(ENGLISH).items()],
        period=[Choice(name=words, value=span.name.lower()) for span, words in span_words(ENGLISH).items()],
    )
    async def score(
        self, interaction: Interaction, by: Choice[str] | None = None, period: Choice[str] | None = None
    ) -> None:
        ranking = Ranking(by.value) if by else Ranking.WINNINGS
        span = Span[period.value.upper()] if period else Span.ALL
        await interaction.client.serve(interaction, info.own_score, ranking, span)

    @app_commands.command(name="tournament", description=_TEXT["tournament"])
    @app_commands.describe(
        hands=_TEXT["tournament.hands"], minutes=_TEXT["tournament.minutes"], buy_in=_TEXT["tournament.buy_in"]
    )
    async def open_tournament(
        self,
        interaction: Interaction,
        hands: app_commands.Range[int, 3, 50] | None = None,
        minutes: app_commands.Range[int, 2, 60] | None = None,
        buy_in: app_commands.Range[int, 0, 1_000_000_000] | None = None,
    ) -> None:
        terms = Terms(hands, minutes, buy_in)
        await interaction.client.serve(interaction, tournament.open_tournament, terms)

    @app_commands.command(name="challenge", description=_TEXT["challenge"])
    async def daily_challenge(self, interaction: Interaction) -> None:
        await interaction.client.serve(interaction, challenge.start)

    @app_commands.command(description=_TEXT["champions"])
    async def champions(self, interaction: Interaction) -> None:
        await interaction.client.serve(interaction, info.show_champions, 0)

    @app_commands.command(description=_TEXT["stats"])
    @app_commands.describe(player=_TEXT["stats.player"])
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await interaction.client.serve(interaction, info.stats, player)

    @app_commands.command(description=_TEXT["daily"])
    async def daily(self, interaction: Interaction) -> None:
        await interaction.client.serve(interaction, account.collect_daily)

    @app_commands.command(description=_TEXT["history"])
    async def history(self, interaction: Interaction) -> None:
        await interaction.client.serve(interaction, info.recent_rounds, 0)

    @app_commands.command(description=_TEXT["chart"])
    @app_commands.describe(preset=_TEXT["chart.preset"])
    @app_commands.choices(preset=_PRESETS)
    async def chart(self, interaction: Interaction, preset: str = teaching.OWN_RULES) -> None:
        await interaction.client.serve(interaction, teaching.chart, preset)

    @app_commands.command(description=_TEXT["train"])
    @app_commands.describe(topic=_TEXT["train.topic"], preset=_TEXT["chart.preset"])
    @app_commands.choices(
        topic=[Choice(name=name, value=topic.value) for topic, name in topic_words(ENGLISH).items()], preset=_PRESETS
    )
    async def train(
        self, interaction: Interaction, topic: Choice[str] | None = None, preset: Choice[str] | None = None
    ) -> None:
        chosen = Topic(topic.value) if topic else Topic.WEAK
        await interaction.client.serve(interaction, teaching.train, chosen, preset.value if preset else None)

    @app_commands.command(description=_TEXT["rules"])
    async def rules(self, interaction: Interaction) -> None:
        await interaction.client.serve(interaction, info.rules)

    @app_commands.command(description=_TEXT["help"])
    async def help(self, interaction: Interaction) -> None:
        await interaction.client.serve(interaction, info.help_text)

    @app_commands.command(name="break", description=_TEXT["break"])
    @app_commands.describe(length=_TEXT["break.length"])
    async def take_break(self, interaction: Interaction, length: Literal["day", "week", "month"] | None = None) -> None:
        await interaction.client.serve(interaction, account.ask_break, length)

    @app_commands.command(description=_TEXT["forget"])
    async def forget(self, interaction: Interaction) -> None:
        await interaction.client.serve(interaction, account.ask_forget)


async def setup(bot: commands.Bot) -> None:
    await bot.tree.set_translator(Translator())
    await bot.add_cog(Blackjack())
