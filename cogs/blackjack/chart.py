"""/blackjack chart: basic strategy."""

from collections import OrderedDict

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.core import Rules
from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import button, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present.house_rules import preset_names
from bot.present.labels import labels
from bot.present.language import ENGLISH, Language
from bot.present.learning.strategy import chart_message
from bot.present.page import Page, Picture
from bot.service.accounts import players
from bot.service.learning import practice
from cogs.descriptions import TEXT

PRESET_CHOICES = [Choice(name=name, value=key) for key, name in preset_names(ENGLISH).items()]
RULES_CHOICES = [*PRESET_CHOICES, Choice(name=TEXT["chart.practice"], value=practice.OWN_RULES)]
_MOST_CHARTS = 64
_charts: OrderedDict[tuple[Rules, bool, Language], tuple[Page, Picture | None]] = OrderedDict()


class ChartCommands(commands.Cog):
    """The command that shows basic strategy."""

    @app_commands.command(description=TEXT["chart"])
    @app_commands.describe(preset=TEXT["chart.preset"])
    @app_commands.choices(preset=RULES_CHOICES)
    async def chart(self, interaction: Interaction, preset: str = practice.SERVER_RULES) -> None:
        """Show basic strategy for this server's rules, a preset's, or the caller's practice rules."""
        async with answering(interaction) as reply:
            await show_chart(reply, preset, "picture")


@action("chart")
async def show_chart(reply: Reply, preset: str, shape: str) -> None:
    """Show as text, or Show as picture."""
    reply.keep_private()
    rules = await reply.read(practice.rules_named, preset)
    settings, words = await reply.read(players.server_settings), labels(reply.language)
    can_draw = reply.draws(settings)
    key = rules, shape == "text" or not can_draw, reply.language
    if key not in _charts:
        _charts[key] = await reply.services.worker.run(chart_message, *key)
    page, picture = _charts[key]
    if len(_charts) > _MOST_CHARTS:
        _charts.popitem(last=False)
    label, other = (words.as_text, "text") if picture else (words.as_picture, "picture")
    await reply.replace(page, rows([button(label, show_chart.id(preset, other))] if can_draw else []), picture)
