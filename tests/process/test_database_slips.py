"""The real process: its daily backup, losing its file, and starting without it."""

import asyncio
import signal

import pytest

from tests.harness.support import exported, until
from tests.harness.wire.process import BotProcess
from tests.harness.wire.standin import Seat
from tests.process.hands import open_hand


@pytest.mark.slow
async def test_a_lost_database_stops_the_bot_is_not_replaced_in_silence_and_is_restored(discord, stopped, database):
    folder = database.parent
    async with stopped as bot:
        await open_hand(discord, Seat(42))
        await until(lambda: "Backed up the database" in bot.log.read_text())
        assert f"The database is {database}, with 0 players." in bot.log.read_text()
        database.unlink()
        assert await asyncio.wait_for(bot.process.wait(), 30) == 78
    (rescued,), (_backup,) = folder.glob("*.rescued-*.bak"), (folder / "backups").iterdir()
    assert str(rescued) in bot.log.read_text().splitlines()[-1]

    (elsewhere := folder / "elsewhere").mkdir()
    astray = BotProcess(discord, elsewhere, BLACKJACK_DB="blackjack.db")
    status, output = await astray.run_to_exit()
    assert (status, len(output.splitlines())) == (78, 1) and str(elsewhere / "blackjack.db") in output
    status, output = await astray.run_to_exit("doctor")
    assert status == 78 and "has run before" in output
    assert [file.name for file in elsewhere.iterdir()] == ["bot.log"]
    astray.env["BLACKJACK_START_EMPTY"] = "yes"
    async with astray:
        assert await astray.stop(signal.SIGTERM) == 0

    assert (await bot.run_to_exit("restore", rescued.name))[0] == 0
    assert len(exported(database, "player")) == 1
