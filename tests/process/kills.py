"""Killing the bot under load, again and again: python -m tests.process.kills [KILLS]."""

import asyncio
import random
import re
import signal
import sys
import tempfile
from pathlib import Path

from tests.harness.support import exported, faults_in
from tests.harness.wire.load import next_move
from tests.harness.wire.process import BotProcess
from tests.harness.wire.standin import Seat, Standin, buttons_of


async def player(discord, seat, results):
    """Plays on through the kills from whatever it last saw, and notes each result that it is shown."""
    dice, message = random.Random(seat.user), None
    while True:
        await asyncio.sleep(dice.uniform(0.1, 0.2))
        await discord.connected.wait()
        move = message and next_move(message, dice)
        press = asyncio.ensure_future(
            discord.click(seat, message, move) if move else discord.slash(seat, "blackjack start")
        )
        # An answer that a kill cut off never comes, so the player presses again.
        if not (await asyncio.wait([press], timeout=0.5))[0]:
            press.cancel()
            continue
        answer = press.result()
        assert not answer.private, answer.text
        message = answer.reply or message
        if review := buttons_of(answer.reply or {}).get("Review"):
            in_all = re.search(r"in all: \*\*(.+?)\*\*", answer.text)
            verdict = re.search(r"You (win|lose) ([\d,]+(?:\.\d)?)", answer.text)
            net = in_all[1] if in_all else "-" * (verdict[1] == "lose") + verdict[2] if verdict else "0"
            results[review.split(":")[2]] = float(net.replace(",", ""))


async def kill_under_load(discord, bot, database, kills):
    """Returns how many results players saw. Each must be stored as it was shown."""
    dice, results = random.Random(0), {}
    crowd = [asyncio.create_task(player(discord, Seat(100 + n, 2000 + n % 5), results)) for n in range(30)]
    for _ in range(kills):
        await asyncio.sleep(dice.uniform(0.4, 0.9))
        await bot.stop(signal.SIGKILL)
        await bot.start()
    for task in crowd:
        if not task.cancel():
            task.result()
    assert_stored(database, results)
    return len(results)


def assert_stored(database, results):
    stored = {record["id"]: record["seats"][0]["net"] for record in exported(database, "round")}
    assert {round_id: stored.get(round_id) for round_id in results} == results
    assert faults_in(database) == []


async def main(kills):
    with tempfile.TemporaryDirectory() as folder:
        async with Standin() as discord, BotProcess(discord, Path(folder)) as bot:
            seen = await kill_under_load(discord, bot, Path(folder) / "blackjack.db", kills)
    print(f"{kills} kills. All {seen:,} results that players saw are stored, and the audit passes.")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 200))
