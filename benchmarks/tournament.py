"""A tournament of 100 against the real process: are all presses answered, and how fresh are the standings?

The baseline is the same 100 people playing solo hands as fast.
"""

import asyncio
import itertools
import tempfile
import time
from pathlib import Path
from typing import Any

from tests.harness.wire.load import measure
from tests.harness.wire.process import BotProcess
from tests.harness.wire.standin import Exchange, Json, Standin, buttons_of
from tests.process.tournament import play_out, start_tournament

ENTRANTS, HANDS, THINK_SECONDS = 100, 10, 1


class Watched(Standin):
    """Notes when the standings are edited."""

    board: str | None = None

    def __init__(self) -> None:
        super().__init__(latency=0.05)
        self.edits: list[float] = []

    def _write(self, message_id: str | None, *rest: Any) -> Json:
        if message_id and message_id == self.board:
            self.edits.append(time.perf_counter())
        return super()._write(message_id, *rest)


async def main(folder: Path) -> None:
    discord = Watched()
    async with discord, BotProcess(discord, folder) as bot:
        solo = await measure(discord, bot, ENTRANTS, 15, THINK_SECONDS)
        discord.board, seats = await start_tournament(discord, ENTRANTS, hands=HANDS)
        log: list[Exchange] = []
        cpu = bot.cpu_seconds()
        await asyncio.gather(*(play_out(discord, discord.board, seat, log, THINK_SECONDS) for seat in seats))
        cpu_ms = (bot.cpu_seconds() - cpu) / len(log) * 1000
        await asyncio.sleep(5)
    waits = sorted((each.shown - each.sent) * 1000 for each in log if each and each.shown)
    refused = sum(bool(each and each.reply and not each.reply["embeds"]) for each in log)
    print(f"{len(log):,} presses: {len(log) - len(waits)} unanswered, {refused} refused.")
    print(f"p50 {waits[len(waits) // 2]:.0f} ms (solo {solo['p50_ms']:.0f})")
    print(f"p99 {waits[len(waits) * 99 // 100]:.0f} ms (solo {solo['p99_ms']:.0f})")
    print(f"CPU {cpu_ms:.1f} ms a press, {cpu_ms / solo['cpu_ms_per_action']:.2f} times a solo press.")
    # A result counts from when its press was sent. An edit shows it if it came after the press was answered.
    results = [each for each in log if each and each.shown and "Review" in buttons_of(each.reply or {})]
    behind = max(
        next((edit for edit in discord.edits if edit > (each.shown or 0)), discord.edits[-1]) - each.sent
        for each in results
    )
    gap = min(later - earlier for earlier, later in itertools.pairwise(discord.edits))
    print(f"{len(discord.edits)} edits of the standings, at least {gap:.2f} s apart and at most {behind:.2f} s behind.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
