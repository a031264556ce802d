"""Crowds against the real process and against the floor bot, which has no game, store or picture."""

import asyncio
import json
import os
import tempfile
from pathlib import Path

from tests.wire.load import measure
from tests.wire.process import BotProcess
from tests.wire.standin import Json, Standin

# Players, seconds, and whether the bot has a core to itself. Longer runs take in the grading, which starts at 30 s.
RUNS = ((1_000, 20, False), (1_000, 60, False), (1_000, 60, True), (1_500, 20, False))


async def run(module: str, players: int, seconds: int, apart: bool) -> Json:
    """Left alone, Linux may keep the bot and the stand-in on one core, since each wakes the other."""
    cores = sorted(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as folder:
        os.sched_setaffinity(0, cores[-1:] if apart else cores)  # The bot inherits this.
        async with Standin(latency=0.05) as discord, BotProcess(discord, Path(folder), module) as bot:
            os.sched_setaffinity(0, cores[:1] if apart else cores)
            figures = await measure(discord, bot, players, seconds, think=5)
    os.sched_setaffinity(0, cores)
    return figures


if __name__ == "__main__":
    for players, seconds, apart in RUNS:
        floor, ours = (asyncio.run(run(module, players, seconds, apart)) for module in ("floor_bot", "bot"))
        print(
            f"{players:,} players for {seconds} s{', on separate cores' * apart}",
            *map(json.dumps, (floor, ours)),
            sep="\n",
        )
        cpu, rate = (ours[key] / floor[key] for key in ("cpu_ms_per_action", "per_second"))
        print(f"CPU {cpu:.1f} times the floor's, rate {rate:.0%} of it, p99 {ours['p99_ms'] - floor['p99_ms']:+.0f} ms")
