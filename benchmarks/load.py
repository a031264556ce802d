"""Crowds against the real process and against the floor bot, which has no game, store or picture."""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

from tests.harness.wire.load import measure
from tests.harness.wire.process import BotProcess
from tests.harness.wire.standin import Json, Standin

SECONDS = 60


async def run(module: str, players: int, seconds: int) -> Json:
    with tempfile.TemporaryDirectory() as folder:
        async with Standin(latency=0.05) as discord, BotProcess(discord, Path(folder), module) as bot:
            return await measure(discord, bot, players, seconds, think=5)


if __name__ == "__main__":
    for players in map(int, sys.argv[1:] or (1_000, 1_500)):
        floor, ours = (asyncio.run(run(module, players, SECONDS)) for module in ("floor_bot", "bot"))
        print(f"{players:,} players for {SECONDS} s", *map(json.dumps, (floor, ours)), sep="\n")
        cpu, rate = (ours[key] / floor[key] for key in ("cpu_ms_per_action", "per_second"))
        print(f"CPU {cpu:.1f} times the floor's, rate {rate:.0%} of it, p99 {ours['p99_ms'] - floor['p99_ms']:+.0f} ms")
