"""/blackjack chart: basic strategy, one hand's best move, and the Hi-Lo indexes."""

from collections import OrderedDict
from collections.abc import Callable
from typing import TypeVar

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import Item, button, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present.house_rules import preset_names
from bot.present.labels import labels
from bot.present.language import ENGLISH, Language
from bot.present.learning.hint import lookup_page
from bot.present.learning.indexes import indexes_message
from bot.present.learning.strategy import chart_message
from bot.present.page import Page, Picture
from bot.service.accounts import players
from bot.service.learning import lookup, practice
from cogs.descriptions import TEXT

PRESET_CHOICES = [Choice(name=name, value=key) for key, name in preset_names(ENGLISH).items()]
RULES_CHOICES = [*PRESET_CHOICES, Choice(name=TEXT["chart.practice"], value=practice.OWN_RULES)]
_MOST_CHARTS = 64
_Message = tuple[Page, Picture | None]
_drawn: OrderedDict[tuple[object, ...], _Message] = OrderedDict()
Subject = TypeVar("Subject")


class ChartCommands(commands.Cog):
    """The command that shows basic strategy."""

    @app_commands.command(description=TEXT["chart"])
    @app_commands.describe(preset=TEXT["chart.preset"], hand=TEXT["chart.hand"], up=TEXT["chart.up"])
    @app_commands.choices(preset=RULES_CHOICES)
    async def chart(
        self,
        interaction: Interaction,
        preset: str = practice.SERVER_RULES,
        hand: app_commands.Range[str, 1, 60] | None = None,
        up: app_commands.Range[str, 1, 60] | None = None,
    ) -> None:
        """Show basic strategy, or one hand's best move, for this server's rules, a preset's or the caller's own."""
        async with answering(interaction, private=True) as reply:
            if hand is None and up is None:
                await show_chart(reply, preset, "picture")
            else:
                await _look_up(reply, preset, hand or "", up or "")


@action("chart")
async def show_chart(reply: Reply, preset: str, shape: str) -> None:
    """The chart as a "picture" or as "text". `preset` is any name that `practice.rules_named` knows."""
    reply.keep_private()
    rules = await reply.read(practice.rules_named, preset)
    indexes = button(labels(reply.language).indexes, open_indexes.id(preset))
    await _show(reply, chart_message, rules, shape, lambda other: show_chart.id(preset, other), indexes)


@action("indexes", single_tap=True)
async def open_indexes(reply: Reply, preset: str) -> None:
    """Indexes: in a message of their own, so that the chart or the game above stays."""
    reply.leave_message()
    await show_indexes(reply, preset, "picture")


@action("indexes-as")
async def show_indexes(reply: Reply, preset: str, shape: str) -> None:
    """The most valuable indexes as a "picture" or as "text"."""
    reply.keep_private()
    found = await reply.services.indexes.of(await reply.read(practice.rules_named, preset))
    await _show(reply, indexes_message, found, shape, lambda other: show_indexes.id(preset, other))


async def _look_up(reply: Reply, preset: str, hand: str, up: str) -> None:
    rules, settings = await reply.read(practice.rules_named, preset), await reply.read(players.server_settings)
    advice, fallback = await reply.services.worker.run(lookup.look_up, hand, up, rules)
    whole = button(labels(reply.language).whole_chart, show_chart.id(preset, "picture"))
    await reply.page(lookup_page(advice, fallback, settings, reply.language), rows([whole]))


async def _show(
    reply: Reply,
    draw: Callable[[Subject, bool, Language], _Message],
    subject: Subject,
    shape: str,
    id_of_shape: Callable[[str], str],
    *more: Item,
) -> None:
    """Show a message that has both shapes, with a button for the other. Each is drawn once."""
    can_draw, words = reply.draws(await reply.read(players.server_settings)), labels(reply.language)
    key = subject, shape == "text" or not can_draw, reply.language
    page, picture = _drawn[key] = _drawn.get(key) or await reply.services.worker.run(draw, *key)
    if len(_drawn) > _MOST_CHARTS:
        _drawn.popitem(last=False)
    label, other = (words.as_text, "text") if picture else (words.as_picture, "picture")
    await reply.replace(page, rows([*([button(label, id_of_shape(other))] if can_draw else []), *more]), picture)
