"""The real process on 100,000 players and 1,000,000 rounds in one server, against a tenth of that.

Both run at once and take turns, so that a machine whose speed drifts treats them alike. Give patterns to run only
the rows that match: python -m benchmarks.scale owner
"""

import asyncio
import itertools
import math
import random
import re
import sys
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
from tests.harness.wire.standin import Exchange, Json, Seat, Standin
from tests.process.hands import open_hand

WANTED = "|".join(["start-up", *sys.argv[1:]]) if sys.argv[1:] else ""  # Start-up is what starts the bots.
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

    async def report(self) -> float:
        return waited(await self.discord.slash(self._admin(), "blackjack-admin report"))

    async def statement(self) -> float:
        seat = Seat(dice.randint(1, self.players))
        stats = await self.discord.slash(seat, "blackjack stats")
        return waited(await self.discord.click(seat, stats.reply or {}, "Chips"))

    async def export_begins(self) -> float:
        exchange = await self._export()
        return ((exchange.acked or math.inf) - exchange.sent) * 1000

    async def export_arrives(self) -> float:
        return waited(await self._export())

    async def press_beside_export(self) -> float:
        seat = Seat(dice.randint(1, self.players))
        hand = await open_hand(self.discord, seat)
        *_, pressed = await asyncio.gather(self._export(), self.report(), self._click_soon(seat, hand))
        return pressed

    async def _click_soon(self, seat: Seat, hand: Json) -> float:
        await asyncio.sleep(0.02)  # By then the export is under way.
        return waited(await self.discord.click(seat, hand, "Stay"))

    async def _export(self) -> Exchange:
        exchange = await self.discord.slash(self._admin(), "blackjack-admin export")
        assert exchange.reply and exchange.reply["attachments"]
        return exchange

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
    if not re.search(WANTED, name):
        return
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
        await compare(hosts, "owner: report, ms", Host.report, 40)
        await compare(hosts, "owner: statement, ms", Host.statement, 40)
        await compare(hosts, "owner: export begins, ms", Host.export_begins, 7)
        await compare(hosts, "owner: export arrives, ms", Host.export_arrives, 7)
        await compare(hosts, "owner: press beside both, ms", Host.press_beside_export, 11)
        for command in ("export", "audit"):
            await compare(hosts, f"{command}, peak MB", partial(Host.peak_megabytes, command=command), 1)


if __name__ == "__main__":
    asyncio.run(main())
