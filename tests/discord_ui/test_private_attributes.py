"""What we use of our libraries that they do not promise. Each test fails if one goes."""

import inspect

import aiosqlite
import discord

from bot.discord_ui.reply import Reply
from tests.club import Seen


async def test_a_members_role_ids_come_with_the_interaction(club, monkeypatch):
    callers, close = [], Reply.close
    monkeypatch.setattr(Reply, "close", lambda reply: (callers.append(reply.caller), close(reply)))
    await club.boss.run("help")
    assert callers[0].roles == (club.guild.roles["Manager"].id,)


async def test_an_interaction_caches_its_response_where_we_part_them(club, monkeypatch):
    cached, close = [], Reply.close

    def watched(reply):
        cached.append(hasattr(reply.interaction, "_cs_response"))
        close(reply)
        cached.append(hasattr(reply.interaction, "_cs_response"))

    monkeypatch.setattr(Reply, "close", watched)
    assert Seen(await club.ann.actor.slash(club.channel, "blackjack help")).private and cached == [True, False]


async def test_a_pressed_message_arrives_without_its_contents(club, monkeypatch):
    hand, pressed, close = await club.ann.deal("10S 10C 6H 9D", private=True), [], Reply.close
    monkeypatch.setattr(Reply, "close", lambda reply: (pressed.append(reply.interaction.message), close(reply)))
    await club.ann.press(hand, "Stay")
    assert (pressed[0].id, pressed[0].flags.ephemeral, pressed[0].embeds) == (hand.message.id, True, [])


def test_the_voice_warnings_are_still_switched_by_these():
    source = inspect.getsource(discord.Client.__init__)
    assert "VoiceClient.warn_nacl" in source and "VoiceClient.warn_dave" in source


async def test_aiosqlite_runs_a_function_on_its_thread():
    async with aiosqlite.connect(":memory:") as db:
        assert await db._execute(lambda connection: connection.execute("SELECT 7").fetchone(), db._conn) == (7,)
