"""How long presses wait while the bot backs up 1,000,000 rounds, against the same crowd with backups off."""

import asyncio
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.big_database import PLAYERS, ROUNDS_EACH, build
from tests.harness.wire.load import crowd, play
from tests.harness.wire.process import BotProcess
from tests.harness.wire.standin import Exchange, Standin

CROWD, THINK_SECONDS, SPELL_SECONDS = 40, 1, 20


async def play_a_spell(discord: Standin, name: str) -> None:
    log: list[Exchange] = []
    until = time.perf_counter() + SPELL_SECONDS
    await asyncio.gather(*(play(discord, seat, until, THINK_SECONDS, log) for seat in crowd(CROWD)))
    waits = sorted(1000 * (each.shown - each.sent) for each in log if each.shown)
    print(
        f"{name}: {len(waits):,} of {len(log):,} presses answered. Median {waits[len(waits) // 2]:.0f} ms, "
        f"p99 {waits[len(waits) * 99 // 100]:.0f} ms, longest {waits[-1]:.0f} ms."
    )


async def main(folder: Path, copies: int) -> None:
    build(folder / "blackjack.db", copies)
    megabytes = (folder / "blackjack.db").stat().st_size / 2**20
    print(f"{copies * PLAYERS * ROUNDS_EACH:,} rounds in {megabytes:.0f} MB, and {CROWD} players.")
    async with Standin() as discord:
        async with BotProcess(discord, folder, BLACKJACK_BACKUPS="off"):
            await asyncio.sleep(2.5)
            await play_a_spell(discord, "Backups off")
        async with BotProcess(discord, folder) as bot:
            began = time.perf_counter()
            await asyncio.sleep(2.5)  # The backup begins half a second after this.
            await play_a_spell(discord, "The copy, and the start of its check")
            while "Backed up" not in (log := bot.log.read_text()) and "backup failed" not in log:
                await play_a_spell(discord, "The check")
            print(f"After {time.perf_counter() - began:.0f} s at most: {log.splitlines()[-1]}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 100))
