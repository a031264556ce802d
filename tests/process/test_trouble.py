import asyncio
import resource
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from bot.store.sqlite import snapshots
from tests.harness.support import exported, stored, until
from tests.harness.wire.process import BotProcess
from tests.harness.wire.standin import Seat, buttons_of
from tests.process.hands import open_hand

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
    assert all(each.private and "cannot save" in each.text for each in (full, locked))
    assert exported(database, "round") == []
    assert "Review" in buttons_of((await discord.click(ANN, hand, "Stay")).reply)


@pytest.mark.slow
async def test_429s_5xx_slow_answers_and_a_dropped_gateway(discord, bot, database):
    for trouble in (429, 502, 0.5):
        hand = await open_hand(discord, ANN)
        discord.troubles = [trouble]
        assert "Review" in buttons_of((await discord.click(ANN, hand, "Stay")).reply)
    hand = await open_hand(discord, ANN)
    await discord.drop_gateway()
    await until(discord.connected.is_set)
    assert "Review" in buttons_of((await discord.click(ANN, hand, "Stay")).reply)
    assert len(exported(database, "round")) == 4


async def test_a_flood_slows_only_the_flooder(discord, bot):
    flood = [asyncio.create_task(discord.slash(ANN, "blackjack help")) for _ in range(150)]
    # Once the flood has been read, since until then a slow machine would rightly say that it is busy.
    await asyncio.wait(flood[-1:])
    *answers, bystander = await asyncio.gather(*flood, discord.slash(BEN, "blackjack start"))
    refused = ["too fast" in answer.text for answer in answers]
    assert all(answer.reply for answer in answers) and any(refused) and not any(refused[:50])
    assert bystander.reply and not bystander.private


async def test_sigterm_finishes_what_is_in_flight(discord, bot, database):
    hand = await open_hand(discord, ANN)
    discord.troubles = [0.5]
    press = asyncio.create_task(discord.click(ANN, hand, "Stay"))
    await until(lambda: not discord.troubles)
    assert await bot.stop(signal.SIGTERM) == 0
    assert "Review" in buttons_of((await press).reply)
    assert "Traceback" not in bot.log.read_text() and not database.with_name("blackjack.db-wal").exists()


@pytest.mark.slow
async def test_a_late_command_changes_nothing_and_a_skewed_clock_does_not_look_late(discord, bot, database):
    discord.late = 3.1
    assert (await discord.slash(ANN, "blackjack start", bet="all")).reply is None
    discord.late = 0
    assert exported(database, "player") == []
    for discord.skew in (-365 * 86_400, 0, 40):
        await open_hand(discord, Seat(2_000_000_000 + discord.skew))
        (started,) = stored(database, "SELECT started FROM rounds ORDER BY rowid DESC LIMIT 1")[0]
        assert abs(started - time.time() - discord.skew) < 30
    assert "seconds behind Discord's" in bot.log.read_text()
    assert "note Clock:" in (await BotProcess(discord, database.parent).run_to_exit("doctor"))[1]


@pytest.mark.slow
async def test_a_silent_link_plays_no_seat(discord, bot, database):
    admin = Seat(1, admin=True)
    form = await discord.click(admin, (await discord.slash(admin, "blackjack-admin settings")).reply, "Clocks and cap")
    await discord.submit(form, "600", "30", "10")
    lobby = (await discord.slash(ANN, "blackjack table", mode="endless")).reply
    await discord.click(ANN, lobby, "Deal")
    discord.mute = True
    await asyncio.sleep(12)
    discord.mute = False
    await until(lambda: "could not be reached" in bot.log.read_text())
    assert exported(database, "round") == []
    assert "Join" in buttons_of((await discord.click(ANN, discord.messages[lobby["id"]], "Stay")).reply)


async def test_forget_is_scrubbed_once_a_long_reader_lets_go(discord, bot, database):
    quinn, log = Seat(44, name="Quinnifred"), database.with_name("blackjack.db-wal")
    await open_hand(discord, quinn)
    with snapshots.snapshot(database) as paused_export:
        paused_export.execute("SELECT * FROM accounts").fetchall()
        await discord.click(quinn, (await discord.slash(quinn, "blackjack forget")).reply, "Confirm")
        assert b"Quinnifred" in log.read_bytes()
    await until(lambda: b"Quinnifred" not in log.read_bytes() + database.read_bytes())
