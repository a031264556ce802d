"""Memory, CPU and waits of the real process, beside the floor bot: python -m benchmarks.load [SECONDS [PLAYERS...]]

It measures the bot at rest, its first hint, each crowd, and its peak of memory on a small host's worst day.
"""

import asyncio
import gc
import json
import math
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from tests.harness.support import stored, until
from tests.harness.wire.load import crowd, measure, open_hand, play
from tests.harness.wire.process import BotProcess
from tests.harness.wire.standin import Exchange, Json, Seat, Standin, buttons_of, text_of
from tests.process.tournament import play_out, start_tournament

SECONDS, CROWDS, THINK_SECONDS = 60, (500, 1_000), 5
FLOOR, BOT = "floor_bot", "bot"
IMPORTED_ROWS = 100_000


@asynccontextmanager
async def running(module: str) -> AsyncIterator[tuple[Standin, BotProcess]]:
    with tempfile.TemporaryDirectory() as folder:
        async with Standin(latency=0.05) as discord, BotProcess(discord, Path(folder), module) as bot:
            yield discord, bot


async def run(module: str, players: int, seconds: int) -> Json:
    async with running(module) as (discord, bot):
        gc.collect()
        gc.disable()  # The stand-in keeps every message, and its own pauses would count as the bot's.
        try:
            return await measure(discord, bot, players, seconds, THINK_SECONDS)
        finally:
            gc.enable()


async def at_rest() -> None:
    async with running(FLOOR) as (discord, floor):
        await open_hand(discord)
        floor_mb = floor.rss_mb()
    while True:
        async with running(BOT) as (discord, bot):
            seat, hand = await open_hand(discord)
            if len(discord.messages) > 1:
                continue  # An earlier deal may have ended at once, and its grading would keep a worker for a while.
            await until(lambda: "Backed up" in bot.log.read_text() and not bot.workers())
            print(f"At rest: {bot.rss_mb():.0f} MB, {bot.rss_mb() / floor_mb:.1f} times the floor's {floor_mb:.0f}")
            hint = await discord.click(seat, hand, "Hint")
            print(f"The first hint, which starts its worker: {(hint.shown or math.inf) - hint.sent:.2f} s")
            return


async def compare(players: int, seconds: int) -> None:
    floor, ours = await run(FLOOR, players, seconds), await run(BOT, players, seconds)
    cpu, memory = (ours[key] / floor[key] for key in ("cpu_ms_per_action", "rss_mb"))
    print(f"{players:,} players for {seconds} s", json.dumps(floor), json.dumps(ours), sep="\n")
    print(f"CPU {cpu:.1f} times the floor's, memory {memory:.1f} times, p99 {ours['p99_ms'] - floor['p99_ms']:+.0f} ms")
    if ours["refused"] or ours["unanswered"] or ours["pictures_per_action"] < 1:
        print("The machine could not keep up, and work was left out. Those ratios flatter the bot.")


async def worst_day() -> None:
    """100 players, a tournament, hints, the day's backup and the largest import, all at once."""
    async with running(BOT) as (discord, bot):
        log: list[Exchange] = []

        async def tournament() -> None:
            board, seats = await start_tournament(discord, 20, hands=3)
            await asyncio.gather(*(play_out(discord, board, seat, [], 1) for seat in seats))

        async def hint_and_stats() -> None:
            seat, hand = await open_hand(discord)
            await discord.click(seat, hand, "Hint")
            await discord.slash(seat, "blackjack stats")

        async def largest_import() -> None:
            admin, rows = Seat(1, guild=77, admin=True), (f"{10**17 + n},{n}\n" for n in range(IMPORTED_ROWS))
            file = "balances.csv", "".join(("id,chips\n", *rows)).encode()
            asked = await discord.slash(admin, "blackjack-admin import", file=file)
            await asyncio.wait_for(asked.answered.wait(), 120)  # Its worker gives way to everything else.
            preview = asked.reply or {}
            assert "Confirm" in buttons_of(preview), f"The import has no preview: {text_of(preview)}"
            under_way = (await discord.click(admin, preview, "Confirm")).reply or {}
            while text_of(discord.messages[under_way["id"]]) == text_of(under_way):
                await asyncio.sleep(0.5)

        end = time.perf_counter() + 15
        players = (play(discord, seat, end, THINK_SECONDS, log) for seat in crowd(100))
        everything, peak = asyncio.gather(tournament(), hint_and_stats(), largest_import(), *players), 0.0
        while not everything.done():
            peak = max(peak, bot.rss_mb())
            await asyncio.wait([everything], timeout=0.1)
        everything.result()
        assert "Backed up" in bot.log.read_text()
        await bot.stop()
        assert stored(bot.folder / "blackjack.db", "SELECT count(*) FROM accounts")[0][0] > IMPORTED_ROWS
    lost = sum(each.private or not each.shown for each in log)
    print(f"The worst day: at most {peak:.0f} MB in all processes. {lost} of {len(log)} presses were refused or lost.")


async def main(seconds: int = SECONDS, *crowds: int) -> None:
    await at_rest()
    for players in crowds or CROWDS:
        await compare(players, seconds)
    await worst_day()


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
