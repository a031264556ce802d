"""What we use of our libraries that they do not promise. Each test fails if one goes."""

import inspect

import aiosqlite
import discord


def test_the_voice_warnings_are_still_switched_by_these():
    source = inspect.getsource(discord.Client.__init__)
    assert "VoiceClient.warn_nacl" in source and "VoiceClient.warn_dave" in source


async def test_aiosqlite_runs_a_function_on_its_thread():
    async with aiosqlite.connect(":memory:") as db:
        assert await db._execute(lambda connection: connection.execute("SELECT 7").fetchone(), db._conn) == (7,)
