"""The usual crowd with a lasting shoe, where every hint and grade is worked out afresh, and one press in ten a hint."""

import asyncio
import random
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.load import run
from bot.store.sqlite import snapshots
from tests.harness.wire.load import crowd, next_move
from tests.harness.wire.process import BotProcess
from tests.harness.wire.standin import Exchange, Seat, Standin, buttons_of

SECONDS, THINK_SECONDS = 60, 5
_HINTS_OF_TURNS = 0.17  # About one press in ten.


async def play(discord: Standin, seat: Seat, until: float, presses: list[Exchange], hints: list[Exchange]) -> None:
    dice, message = random.Random(seat.user), None
    await asyncio.sleep(dice.uniform(0, THINK_SECONDS))
    while time.perf_counter() < until:
        if message and "Hint" in buttons_of(message) and dice.random() < _HINTS_OF_TURNS:
            hints.append(await discord.click(seat, message, "Hint"))
        else:
            if message:
                pressed = await discord.click(seat, message, next_move(message, dice) or "Deal")
            else:
                pressed = await discord.slash(seat, "blackjack start", bet=10)
            presses.append(pressed)
            message = None if pressed.private else pressed.reply
        await asyncio.sleep(min(dice.uniform(0.5, 1.5) * THINK_SECONDS, until - time.perf_counter()))


def p99_ms(log: list[Exchange]) -> float:
    waits = sorted(each.shown - each.sent for each in log if each.shown)
    return waits[len(waits) * 99 // 100] * 1000


def ungraded(folder: Path) -> int:
    with snapshots.snapshot(folder / "blackjack.db") as db:
        return int(db.execute("SELECT count(*) FROM ungraded").fetchone()[0])


async def main(players: int, folder: Path) -> None:
    floor = await run("floor_bot", players, 20)
    async with Standin(latency=0.05) as discord, BotProcess(discord, folder) as bot:
        for guild in {seat.guild for seat in crowd(players)}:
            admin = Seat(1, guild=guild, admin=True)
            panel = await discord.slash(admin, "blackjack-admin settings")
            await discord.press(admin, panel.reply or {}, "bj:set:lasting_shoe:on")
        await asyncio.sleep(2.5)
        presses: list[Exchange] = []
        hints: list[Exchange] = []
        cpu, until = bot.cpu_seconds(), time.perf_counter() + SECONDS
        await asyncio.gather(*(play(discord, seat, until, presses, hints) for seat in crowd(players)))
        cpu_ms, memory = (bot.cpu_seconds() - cpu) / len(presses + hints) * 1000, bot.rss_mb()
        backlog, ended = ungraded(folder), time.perf_counter()
        while ungraded(folder):
            await asyncio.sleep(0.5)
        caught_up = time.perf_counter() - ended
    refused = sum(each.private for each in presses) + sum(not (each.reply or {}).get("embeds") for each in hints)
    print(f"{players:,} players for {SECONDS} s: {len(presses):,} presses and {len(hints):,} hints")
    print(f"{sum(not each.shown for each in presses + hints)} unanswered, {refused} refused, {memory:.0f} MB")
    print(f"CPU {cpu_ms:.1f} ms, {cpu_ms / floor['cpu_ms_per_action']:.1f} times the floor's")
    print(f"Pictures {discord.uploads / len(presses):.1%}")
    print(f"p99 {p99_ms(presses):.0f} ms (floor {floor['p99_ms']:.0f}), and {p99_ms(hints):.0f} ms for hints")
    print(f"{backlog:,} rounds were left to grade, and took {caught_up:.0f} s more")


if __name__ == "__main__":
    for crowd_size in map(int, sys.argv[1:] or (500,)):
        with tempfile.TemporaryDirectory() as scratch:
            asyncio.run(main(crowd_size, Path(scratch)))
