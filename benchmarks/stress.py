"""One process taken past its capacity and back, and then through a long run: python -m benchmarks.stress [PRESSES]"""

import asyncio
import gc
import math
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from tests.harness.support import faults_in
from tests.harness.wire.load import crowd, play
from tests.harness.wire.process import BotProcess
from tests.harness.wire.standin import Exchange, Standin

CROWDS = (500, 1_500, 3_000, 500)
LONG_RUN_PLAYERS, LONG_RUN_THINK_SECONDS, LONG_RUN_PRESSES = 200, 1.1, 50_000


async def phase(discord: Standin, bot: BotProcess, players: int, think: float, seconds: float) -> None:
    log: list[Exchange] = []
    uploads, until = discord.uploads, time.perf_counter() + seconds
    await asyncio.gather(*(play(discord, seat, until, think, log, bet=0) for seat in crowd(players)))
    waits = sorted(each.shown - each.sent for each in log if each.shown)
    print(
        f"{players:,} players, {len(log) / seconds:.0f} presses a second: "
        f"pictures {(discord.uploads - uploads) / len(log):.0%}, "
        f"busy {sum(each.private for each in log) / len(log):.0%}, unanswered {len(log) - len(waits)}, "
        f"p99 {waits[len(waits) * 99 // 100] * 1000:.0f} ms, {bot.rss_mb():.0f} MB",
        flush=True,
    )
    for each in log:
        each.reply = None  # The stand-in's own memory would otherwise slow the run.


async def long_run(discord: Standin, bot: BotProcess, presses: int) -> None:
    """One crowd throughout. A new one would leave its open hands behind, whose tokens the bot keeps for 14 minutes."""
    log: list[Exchange] = []
    seats = crowd(LONG_RUN_PLAYERS)
    playing = asyncio.gather(*(play(discord, seat, math.inf, LONG_RUN_THINK_SECONDS, log, bet=0) for seat in seats))
    done = lost = 0
    while done < presses:
        await asyncio.sleep(30)
        done, lost = done + len(log), lost + sum(each.private or not each.shown for each in log)
        log.clear()
        gc.freeze()  # The stand-in keeps every message, and would pause for longer and longer to look through them.
        print(f"{done:,} presses, {lost} refused or unanswered, {bot.rss_mb():.0f} MB", flush=True)
    playing.cancel()
    with suppress(asyncio.CancelledError):
        await playing


async def main(presses: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with Standin(0.05) as discord, BotProcess(discord, Path(folder)) as bot:
            for players in CROWDS:
                await phase(discord, bot, players, 5, 15)
        async with Standin(0.05) as discord, BotProcess(discord, Path(folder)) as bot:
            await long_run(discord, bot, presses)
        print(f"Faults in the audit: {len(faults_in(Path(folder) / 'blackjack.db'))}")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else LONG_RUN_PRESSES))
