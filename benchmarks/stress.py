"""One process taken past its capacity and back, and then through 200,000 presses."""

import asyncio
import sys
import tempfile
import time
from pathlib import Path

from tests.support import faults_in
from tests.wire.load import crowd, play
from tests.wire.process import BotProcess
from tests.wire.standin import Exchange, Standin


async def phase(discord: Standin, bot: BotProcess, players: int, think: float, seconds: float) -> int:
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
    return len(log)


async def main(presses: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with Standin(0.05) as discord, BotProcess(discord, Path(folder)) as bot:
            for players in (1_000, 2_500, 3_500, 5_000, 1_000):
                await phase(discord, bot, players, 5, 15)
        async with Standin(0.05) as discord, BotProcess(discord, Path(folder)) as bot:
            done = 0
            while done < presses:
                done += await phase(discord, bot, 1_000, 2.5, 50)
        print(f"{done:,} presses in one process. Faults in the audit: {len(faults_in(Path(folder) / 'blackjack.db'))}")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 200_000))
