"""What a discord.py programmer would add works as it does in any bot."""

import discord
import pytest
from discord import app_commands
from discord.ext import commands

from bot.core import Move
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import ACTIONS, Action, PageNumber, action
from bot.service.refusals import OutdatedButton
from bot.store.periods import Span
from tests.harness.club import Seen


class Counter(discord.ui.View):
    @discord.ui.button(label="0")
    async def count(self, interaction, button):
        button.label = str(int(button.label) + 1)
        await interaction.response.edit_message(view=self)


class Plain(commands.Cog):
    @app_commands.command()
    async def counter(self, interaction: discord.Interaction):
        said = f"{interaction.user.id} {interaction.guild_id} {interaction.locale} {interaction.channel.name}"
        await interaction.response.send_message(said, view=Counter())


async def test_a_plain_cog_gets_whole_interactions_and_its_view_works(club, monkeypatch):
    monkeypatch.setattr("bot.discord_ui.deadlines.UNCLAIMED_SECONDS", 0.3)
    await club.env.bot.add_cog(Plain())
    await club.env.bot.tree.sync()
    seen = Seen(await club.ann.actor.slash(club.channel, "counter"))
    assert seen.text == f"{club.ann.id} {club.guild.id} en-US casino"
    await club.ann.press(seen, "0")
    assert seen.buttons == ["1"]


async def test_discord_py_keeps_none_of_our_views_or_forms(club):
    hand = await club.ann.deal("10S 10C 6H 9D", "Stay")
    await club.ann.actor.click(hand.message, label="Bet…")
    store = club.env.bot._connection._view_store
    assert (store._views, store._modals, store._synced_message_views) == ({}, {}, {})


async def example(
    reply: Reply, count: int, span: Span, move: Move, page: PageNumber = 3, text: str = "a:b"
) -> None: ...


def test_an_id_gives_back_the_values_that_it_was_made_from():
    declared = Action("example", example, single_tap=False)
    assert declared.id(-7, Span.WEEK, move=Move.HIT) == "bj:example:-7:1:hit:3:a:b"
    assert declared.values_in("bj:example:-7:1:hit:-1:a:b") == [-7, Span.WEEK, Move.HIT, 0, "a:b"]
    for outdated in ("bj:example", "bj:example:x:1:hit:0:", "bj:example:1:9:hit:0:", "bj:example:1:1:fly:0:"):
        with pytest.raises(OutdatedButton):
            declared.values_in(outdated)


async def test_a_mistake_in_declaring_an_action_is_named(club):
    async def unreadable(reply: Reply, amount: float) -> None: ...

    with pytest.raises(TypeError, match="cannot carry"):
        action("unreadable")(unreadable)
    with pytest.raises(ValueError, match="already handles"):
        action("move")(example)
    with pytest.raises(ValueError, match="100 characters"):
        ACTIONS["set"].id("key", "x" * 100)
