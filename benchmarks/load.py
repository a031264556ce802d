"""Crowds against the real process and against the floor bot, which has no game, store or picture."""

import asyncio
import json

from tests.wire.load import measure

# The longer run takes in the grading, which starts half a minute after play.
RUNS = ((1_000, 20), (1_000, 90), (1_500, 20))

if __name__ == "__main__":
    for players, seconds in RUNS:
        floor, ours = (asyncio.run(measure(each, players, seconds, 5, 0.05)) for each in ("floor_bot", "bot"))
        print(f"{players:,} players for {seconds} s\n{json.dumps(floor)}\n{json.dumps(ours)}")
        cpu, rate = (ours[key] / floor[key] for key in ("cpu_ms_per_action", "per_second"))
        print(f"CPU {cpu:.1f} times the floor's, rate {rate:.0%} of it, p99 {ours['p99_ms'] - floor['p99_ms']:+.0f} ms")
