import asyncio
import resource
import signal
import sqlite3
from contextlib import closing

from bot.discord_ui import dispatcher
from tests.process.hands import open_hand
from tests.support import exported, until
from tests.wire.standin import Seat, buttons_of

ANN, BEN = Seat(42), Seat(43)


async def test_play_resumes_by_itself_after_a_full_disk_and_a_lock(discord, bot, database):
    hand = await open_hand(discord, ANN)
    # With no file allowed to grow, each write fails as it does on a full disk.
    limits = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (4096, limits[1]))
    full = await discord.click(ANN, hand, "Stay")
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, limits)
    with closing(sqlite3.connect(database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        locked = await discord.click(ANN, hand, "Stay")
    assert [(each.private, each.text) for each in (full, locked)] == [(True, dispatcher.CANNOT_SAVE)] * 2
    assert exported(database, "round") == []
    assert "Deal again" in buttons_of((await discord.click(ANN, hand, "Stay")).reply)


async def test_429s_5xx_slow_answers_and_a_dropped_gateway(discord, bot, database):
    for trouble in (429, 502, 0.5):
        hand = await open_hand(discord, ANN)
        discord.troubles = [trouble]
        assert "Deal again" in buttons_of((await discord.click(ANN, hand, "Stay")).reply)
    hand = await open_hand(discord, ANN)
    await discord.drop_gateway()
    await until(discord.connected.is_set)
    assert "Deal again" in buttons_of((await discord.click(ANN, hand, "Stay")).reply)
    assert len(exported(database, "round")) == 4


async def test_a_flood_slows_only_the_flooder(discord, bot):
    flood = [discord.slash(ANN, "blackjack help") for _ in range(150)]
    *answers, bystander = await asyncio.gather(*flood, discord.slash(BEN, "blackjack start"))
    refused = [answer.text == dispatcher.TOO_FAST for answer in answers]
    assert all(answer.reply for answer in answers) and any(refused) and not any(refused[:50])
    assert bystander.reply and not bystander.private


async def test_sigterm_finishes_what_is_in_flight(discord, bot, database):
    hand = await open_hand(discord, ANN)
    discord.troubles = [0.5]
    press = asyncio.create_task(discord.click(ANN, hand, "Stay"))
    await until(lambda: not discord.troubles)
    assert await bot.stop(signal.SIGTERM) == 0
    assert "Deal again" in buttons_of((await press).reply)
    assert "Traceback" not in bot.log.read_text() and not database.with_name("blackjack.db-wal").exists()
