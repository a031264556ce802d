"""Names that our libraries do not promise, and that no other test would miss.

Every test of a command needs those in `client.py` and `rest.py`, and every picture needs Pillow's core.
"""

import inspect

import aiosqlite
import discord


def test_the_voice_warnings_are_still_switched_by_these():
    source = inspect.getsource(discord.Client.__init__)
    assert "VoiceClient.warn_nacl" in source and "VoiceClient.warn_dave" in source


async def test_aiosqlite_runs_a_function_on_its_thread():
    async with aiosqlite.connect(":memory:") as db:
        assert await db._execute(lambda connection: connection.execute("SELECT 7").fetchone(), db._conn) == (7,)
