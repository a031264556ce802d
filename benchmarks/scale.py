"""The real process on 100,000 players and 1,000,000 rounds in one server, against a tenth of that.

Both run at once and take turns, so that a machine whose speed drifts treats them alike.
"""

import asyncio
import itertools
import random
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.big_database import PLAYERS, build
from tests.harness.wire.process import BotProcess
from tests.harness.wire.standin import Exchange, Seat, Standin
from tests.process.hands import open_hand

dice = random.Random(2)


def waited(exchange: Exchange) -> float:
    assert exchange.shown
    return (exchange.shown - exchange.sent) * 1000


class Host:
    def __init__(self, discord: Standin, folder: Path, copies: int) -> None:
        build(folder / "blackjack.db", copies)
        self.discord, self.bot, self.players = discord, BotProcess(discord, folder), copies * PLAYERS

    async def start(self) -> float:
        if hasattr(self.bot, "process"):
            await self.bot.stop()
        began = time.perf_counter()
        await self.bot.start()
        return (time.perf_counter() - began) * 1000

    async def ask(self, command: str, **options: Any) -> float:
        return waited(await self.discord.slash(Seat(dice.randint(1, self.players)), f"blackjack {command}", **options))

    async def press(self) -> float:
        seat = Seat(dice.randint(1, self.players))
        return waited(await self.discord.click(seat, await open_hand(self.discord, seat), "Stay"))

    async def open_and_close(self) -> float:
        opened = await self.ask("tournament")
        return opened + waited(await self.discord.slash(self._admin(), "blackjack-admin close"))

    async def bar_and_unbar(self) -> float:
        player, admin = dice.randint(1, self.players), self._admin()
        answers = [
            await self.discord.slash(admin, f"blackjack-admin {each}", player=player) for each in ("bar", "unbar")
        ]
        return sum(map(waited, answers))

    async def import_balances(self) -> float:
        rows, admin = "".join(f"{user},500\n" for user in dice.sample(range(10**17, 10**18), 100)), self._admin()
        preview = await self.discord.slash(
            admin, "blackjack-admin import", file=("a.csv", f"id,chips\n{rows}".encode())
        )
        return waited(preview) + waited(await self.discord.click(admin, preview.reply or {}, "Confirm"))

    def _admin(self) -> Seat:
        return Seat(dice.randint(1, self.players), admin=True)

    async def press_beside_queries(self) -> float:
        *_, pressed = await asyncio.gather(self.ask("score"), self.ask("stats"), self.ask("history"), self.press())
        return pressed

    async def peak_megabytes(self, command: str) -> float:
        await self.bot.stop()
        began, peak = time.perf_counter(), 0.0
        await self.bot.spawn(command)
        while self.bot.process.returncode is None:
            peak = max(peak, self.bot.rss_mb())
            await asyncio.sleep(0.1)
        assert self.bot.process.returncode == 0
        print(f"({command} of {self.players:,} players took {time.perf_counter() - began:.0f} s)")
        return peak


async def compare(hosts: list[Host], name: str, probe: Callable[[Host], Awaitable[float]], repeats: int = 100) -> None:
    samples = [[await probe(host) for host in hosts] for _ in range(repeats)]
    tenth, full = map(median, zip(*samples, strict=True))
    print(f"{name:<32}{tenth:>8.1f}{full:>8.1f}{full / tenth:>8.2f}", flush=True)


async def main() -> None:
    async with AsyncExitStack() as stack:
        hosts = []
        for copies in (10, 100):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            hosts.append(Host(await stack.enter_async_context(Standin()), folder, copies))
            stack.push_async_exit(hosts[-1].bot)
        print(f"{'':<32}{'tenth':>8}{'full':>8}{'ratio':>8}")
        await compare(hosts, "start-up, ms", Host.start, 5)
        await compare(hosts, "press, ms", Host.press)
        for by, period in itertools.product(("winnings", "chips", "wins", "accuracy"), ("all", "week", "today")):
            await compare(hosts, f"score {by} {period}, ms", partial(Host.ask, command="score", by=by, period=period))
        for command in ("stats", "history", "champions", "challenge", "train", "chart"):
            await compare(hosts, f"{command}, ms", partial(Host.ask, command=command))
        await compare(hosts, "tournament and close, ms", Host.open_and_close)
        await compare(hosts, "bar and unbar, ms", Host.bar_and_unbar)
        await compare(hosts, "import of 100, ms", Host.import_balances, 20)
        await compare(hosts, "press beside queries, ms", Host.press_beside_queries)
        for command in ("export", "audit"):
            await compare(hosts, f"{command}, peak MB", partial(Host.peak_megabytes, command=command), 1)


if __name__ == "__main__":
    asyncio.run(main())
