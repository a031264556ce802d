"""The real process on 100,000 players and 1,000,000 rounds in one server, against a tenth of that."""

import asyncio
import itertools
import random
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.big_database import PLAYERS, build
from tests.process.hands import open_hand
from tests.wire.process import BotProcess
from tests.wire.standin import Exchange, Seat, Standin

REPEATS = 60


def waited(exchange: Exchange) -> float:
    assert exchange.shown
    return (exchange.shown - exchange.sent) * 1000


async def interactive(discord: Standin, players: int) -> dict[str, float]:
    dice = random.Random(2)

    async def ask(command: str, **options: Any) -> float:
        return waited(await discord.slash(Seat(dice.randint(1, players)), f"blackjack {command}", **options))

    async def press() -> float:
        seat = Seat(dice.randint(1, players))
        return waited(await discord.click(seat, await open_hand(discord, seat), "Stay"))

    async def pester() -> None:
        for command in itertools.cycle(("score", "stats", "history")):
            await ask(command)

    figures = {"press, ms": median([await press() for _ in range(5 * REPEATS)])}
    for by, period in itertools.product(("winnings", "chips", "wins", "accuracy"), ("all", "week", "today")):
        figures[f"score {by} {period}, ms"] = median([await ask("score", by=by, period=period) for _ in range(REPEATS)])
    for command in ("stats", "history"):
        figures[f"{command}, ms"] = median([await ask(command) for _ in range(REPEATS)])
    pestering = asyncio.create_task(pester())
    figures["press beside non-stop queries, ms"] = median([await press() for _ in range(5 * REPEATS)])
    pestering.cancel()
    return figures


async def measure(copies: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder) / "blackjack.db", copies)
        async with Standin() as discord:
            bot, began = BotProcess(discord, Path(folder)), time.perf_counter()
            async with bot:
                figures = {"start-up, s": time.perf_counter() - began} | await interactive(discord, copies * PLAYERS)
            for command in ("export", "audit"):
                began, peak = time.perf_counter(), 0.0
                await bot.spawn(command)
                while bot.process.returncode is None:
                    peak = max(peak, bot.rss_mb())
                    await asyncio.sleep(0.1)
                assert bot.process.returncode == 0
                figures |= {f"{command}, s": time.perf_counter() - began, f"{command}, peak MB": peak}
    return figures


if __name__ == "__main__":
    tenth, full = (asyncio.run(measure(copies)) for copies in (10, 100))
    print(f"{'':<36}{'tenth':>8}{'full':>8}{'ratio':>8}")
    for name in full:
        print(f"{name:<36}{tenth[name]:>8.1f}{full[name]:>8.1f}{full[name] / tenth[name]:>8.2f}")
