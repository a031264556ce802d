"""The real process on a cup of 10,000 entrants, against one of 100, and its presses while the large one closes.

Both run at once and take turns, so that a machine whose speed drifts treats them alike.
"""

import asyncio
import itertools
import random
import sqlite3
import tempfile
import time
from contextlib import AsyncExitStack, closing
from pathlib import Path
from statistics import median

from benchmarks.big_database import GUILD
from benchmarks.scale import waited
from bot.core import Move
from bot.core.tournament import CUP_HANDS
from bot.service.context import Caller, Tx
from bot.service.game import turns
from bot.service.game.contests import cup, cup_closing
from bot.service.game.contests.live_cup import week_ends
from bot.service.learning import grading
from bot.service.run import Run
from bot.service.views import EntrantView
from bot.store.periods import Span
from bot.store.sqlite.connection import connect_writer
from tests.harness.wire.process import BotProcess
from tests.harness.wire.standin import Seat, Standin, buttons_of

ENTRANTS, FINISHERS, REPEATS = 100, 80, 100
WEEK = Span.WEEK.period(time.time())
dice = random.Random(1)
newcomers = itertools.count(10**6)


def transaction(db: sqlite3.Connection, now: float) -> Tx:
    return Tx(db=db, now=now, run=Run(b"", 0), new_secret=lambda: dice.randbytes(32), hash_key=b"")


def play_a_try(tx: Tx, user: int) -> None:
    """Those after the finishers walk away from their third hand."""
    for played in range(CUP_HANDS):
        caller = Caller(guild=GUILD, channel=1, user=user, name=f"Player {user}", interaction=user * 100 + played)
        view = cup.deal(tx, caller, WEEK, played).view
        if user > FINISHERS and played == 2:
            return
        while isinstance(view, EntrantView) and (hand := view.play) and not hand.round.finished:
            if Move.DECLINE in hand.moves:
                view = turns.move(tx, caller, hand.id, turns.INSURANCE_STEP, Move.DECLINE).view
            else:
                move = Move.HIT if hand.round.seats[0].hands[0].total < dice.randint(12, 17) else Move.STAY
                view = turns.move(tx, caller, hand.id, hand.step, move).view


def build(path: Path, copies: int) -> None:
    """A hundred real tries, with all their hands, copied so many times."""
    dice.seed(1)
    with closing(connect_writer(path)) as db:
        db.execute("BEGIN")
        tx = transaction(db, time.time() - 3_600)
        for user in range(1, ENTRANTS + 1):
            play_a_try(tx, user)
        while rows := grading.next_batch(tx):
            grading.save(tx, grading.assess(rows))
        account, round_id = f"account + n * {ENTRANTS}", f"round + n * {ENTRANTS * CUP_HANDS}"
        changes = {
            "accounts": {"id": f"id + n * {ENTRANTS}", "user": f"user + n * {ENTRANTS}"},
            "rounds": {"id": f"id + n * {ENTRANTS * CUP_HANDS}"},
            "seats": {"round": round_id, "account": account},
            "entrants": {"round": round_id, "account": account},
            "cup_tries": {"account": account, "cost": "cost + n"},
        }
        db.execute("CREATE TEMP TABLE copies (n INTEGER PRIMARY KEY)")
        db.executemany("INSERT INTO copies VALUES (?)", [(n,) for n in range(1, copies)])
        for table, changed in changes.items():
            columns = ", ".join(changed.get(name, name) for _, name, *_ in db.execute(f"PRAGMA table_info({table})"))
            db.execute(f"INSERT INTO {table} SELECT {columns} FROM copies CROSS JOIN {table}")
        db.execute("UPDATE cups SET players = ?", (copies * ENTRANTS,))
        db.execute("COMMIT")


def closing_steps(path: Path) -> list[float]:
    """The CPU milliseconds of each step, which is what a press can find in its way. It changes nothing."""
    taken, progress = [], cup_closing.ClosingStep.MORE
    with closing(connect_writer(path)) as db:
        db.execute("BEGIN")
        tx = transaction(db, week_ends(WEEK))
        (due,) = cup_closing.due(tx)
        while progress is not cup_closing.ClosingStep.CLOSED:
            began = time.process_time()
            progress = cup_closing.step(tx, due.id)
            taken.append((time.process_time() - began) * 1000)
            while progress is cup_closing.ClosingStep.WAITS_FOR_GRADES and (rows := grading.next_batch(tx)):
                grading.save(tx, grading.assess(rows))
        db.execute("ROLLBACK")
    return taken


class Host:
    """One bot, with its Discord and its cup."""

    def __init__(self, discord: Standin, folder: Path, copies: int) -> None:
        self.discord, self.copies, self.database = discord, copies, folder / "blackjack.db"
        build(self.database, copies)
        self.bot = BotProcess(discord, folder, BLACKJACK_BACKUPS="off")

    async def press(self) -> float:
        """A newcomer's first Deal, which does the most."""
        seat = Seat(next(newcomers))
        terms = (await self.discord.slash(seat, "blackjack cup")).reply or {}
        return waited(await self.discord.click(seat, terms, "Deal"))

    async def standings(self) -> float:
        seat = Seat(dice.randrange(self.copies) * ENTRANTS + dice.randint(1, FINISHERS))
        result = (await self.discord.slash(seat, "blackjack cup")).reply or {}
        assert "Deal" not in buttons_of(result)
        return waited(await self.discord.click(seat, result, "Standings"))

    async def solo_deal(self) -> float:
        await asyncio.sleep(0.02)
        return waited(await self.discord.slash(Seat(next(newcomers)), "blackjack start"))

    def is_closed(self) -> bool:
        with closing(sqlite3.connect(f"file:{self.database}?mode=ro", uri=True)) as db:
            return bool(db.execute("SELECT closed FROM cups WHERE week = ?", (WEEK,)).fetchone()[0])


async def close_the_week(host: Host) -> None:
    ends = time.time() + 15
    host.discord.skew = week_ends(WEEK) - ends
    await host.solo_deal()  # The bot learns of the jump.
    await asyncio.sleep(5)
    before, during = [], []
    while time.time() < ends:
        before.append(await host.solo_deal())
    while not host.is_closed():
        during.append(await host.solo_deal())
    print(f"Closing took {time.time() - ends:.1f} s.")
    for name, waits in (("before", before), ("during", during)):
        print(f"{len(waits)} deals {name}: median {median(waits):.1f} ms, longest {max(waits):.1f} ms")


async def main() -> None:
    async with AsyncExitStack() as stack:
        hosts = []
        for copies in (1, 100):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            hosts.append(Host(await stack.enter_async_context(Standin()), folder, copies))
        steps = closing_steps(hosts[-1].database)
        print(f"Closing takes {len(steps)} steps, of {median(steps):.1f} ms of CPU, and {max(steps):.1f} at most.")
        for host in hosts:
            await stack.enter_async_context(host.bot)
        for probe in (Host.press, Host.standings):
            samples = [[await probe(host) for host in hosts] for _ in range(REPEATS)]
            few, many = map(median, zip(*samples, strict=True))
            print(f"{probe.__name__}: {few:.1f} ms with 100, {many:.1f} ms with 10,000. Ratio: {many / few:.2f}")
        await close_the_week(hosts[-1])


if __name__ == "__main__":
    asyncio.run(main())
