"""One episode: a fresh database, and a crowd of players and admins who act at random."""

import asyncio
import logging
import random
import tempfile
from collections import deque
from pathlib import Path
from types import SimpleNamespace

from bot.discord_ui import router
from bot.discord_ui.dispatcher import Desk
from bot.discord_ui.handlers import account, admin, info, play
from bot.service import audit, settings
from bot.service.runtime.runner import World
from bot.store import config
from bot.store.scores import Ranking, Span
from tests.soak import invariants
from tests.soak.fakes import FakeInteraction, FlakyDiscord, FlakyStore, InlineExecutor, VirtualLoop

BETS = (None, None, "10", "25", "333", "half", "all", "0", "nan", "-5")
MODES = (None, None, None, "casino", "endless", "simple")
PLACES = ((1, 10), (1, 10), (1, 10), (1, 11), (2, 20), (None, 30))


class Broken(AssertionError):
    pass


class Episode(logging.Handler):
    """It is also the log handler that hears of any unexpected exception."""

    def __init__(self, seed, folder):
        super().__init__(logging.ERROR)
        self.seed, self.dice, self.step, self.faults = seed, random.Random(seed), 0, []
        self.store = FlakyStore(folder / "soak.db", self.dice)
        self.discord = FlakyDiscord(self.dice, self._inspect)
        self.users = [SimpleNamespace(id=n, display_name=f"*P{n}*", bot=False, admin=n < 3) for n in range(1, 13)]
        self.seen, self.tasks, self.jumped = deque(maxlen=200), set(), 0
        for guild in (0, 1, 2):  # Drawing is slow, so only some episodes do it.
            config.save_settings_json(self.store.db, guild, settings.Settings(pictures=seed % 20 == 0).to_json())

    def emit(self, record):
        self.faults.append(f"nothing unexpected happens: {self.format(record)}")

    async def run(self, steps):
        await self._boot()
        self.store.failure_rate = self.dice.choice([0, 0.001, 0.01])
        self.discord.failure_rate = self.dice.choice([0, 0.02, 0.2])
        for self.step in range(1, steps + 1):
            await self._act()
            # With no pause, presses overlap and overtake each other.
            await asyncio.sleep(self.dice.choice([0, 0.001, 0.3, 0.3, 0.3, 2]))
            self._check()
        self.store.failure_rate = self.discord.failure_rate = 0
        await asyncio.sleep(30_000)
        self.faults += audit.audit(self.store.observer)
        for sql in (
            "SELECT 1 FROM sessions",
            "SELECT 1 FROM accounts WHERE staked OR pending",
            "SELECT 1 FROM ungraded",
        ):
            if self.store.observer.execute(sql).fetchone():
                self.faults.append(f"left alone, everything ends ({sql})")
        self._check()
        await self.desk.casino.__aexit__()

    def _check(self):
        if faults := self.faults + invariants.broken_promises(self.store.observer):
            raise Broken(f"Seed {self.seed}, step {self.step}. Broken: {faults[0]}")

    def _inspect(self, message):
        self.faults += invariants.leaks(self.store.observer, message)
        if message.buttons:
            self.seen.append(message)

    async def _boot(self):
        loop, rate, self.store.failure_rate = asyncio.get_running_loop(), self.store.failure_rate, 0
        world = World(
            lambda: 1_800_000_000 + loop.time() + self.jumped,
            lambda: self.dice.randbytes(32),
            make_coach=InlineExecutor,
        )
        self.desk = Desk(self.discord, self.store, world)
        await self.desk.casino.__aenter__()
        self.desk.casino.run_clocks(after_downtime=True)
        self.store.failure_rate = rate

    async def _act(self):
        dice = self.dice
        roll = dice.random()
        if roll < 0.004:  # A crash: whatever is in flight stops where it is.
            await self.desk.drain(0)
            await self.desk.casino.__aexit__()
            await asyncio.sleep(dice.choice([1, 5_000]))
            await self._boot()
        elif roll < 0.008:
            self.jumped += dice.choice([-90_000, -40, 40, 90_000, 700_000])
        elif roll < 0.02:
            await asyncio.sleep(dice.choice([31, 31, 601]))
        elif roll < 0.025 and self.seen:
            self.discord.messages.pop(dice.choice(self.seen).id, None)
        elif self.discord.forms:
            self._submit(*self.discord.forms.pop())
        elif roll < 0.25 or not self.seen:
            self._command()
        else:
            self._press()

    def _serve(self, interaction, handler, *args):
        async def serve(desk):
            await desk.serve(interaction, handler, *args)
            if not interaction.tried:
                self.faults.append("every interaction is answered")
            elif interaction.shown:
                interaction.shown.asker = interaction.user

        self.tasks.add(task := asyncio.create_task(serve(self.desk)))
        task.add_done_callback(self.tasks.discard)

    def _command(self):
        pick = self.dice.choice
        user, other = pick(self.users), pick(self.users)
        commands = [
            (12, play.start, pick(BETS), pick(MODES), pick([None] * 6 + [11, 17, 25])),
            (6, play.open_table, pick(BETS), pick(MODES)),
            (1, account.daily),
            (1, info.score, user.id, pick(list(Ranking)), pick(list(Span)), 0),
            (0.3, info.stats, other.id, other.display_name),
            (0.5, info.recent_rounds, 0),
            (0.2, account.ask_break, "day"),
            (0.4, account.ask_forget),
            (1, admin.show_settings),
            (3, admin.give_chips, other, pick([-500, -5, 700, 700, 10**19]), "why"),
            (0.3, admin.show_log, 0),
            (2, admin.ask_reset, pick([None, other, other])),
        ]
        _, *command = self.dice.choices(commands, [each[0] for each in commands])[0]
        self._serve(FakeInteraction(self.discord, user, *pick(PLACES)), *command)

    def _press(self):
        dice = self.dice
        message = self.seen[-1 - min(int(dice.expovariate(0.25)), len(self.seen) - 1)]
        if dice.random() < 0.8:  # Mostly as it is now, and otherwise a stale copy.
            message = self.discord.messages.get(message.id, message)
        if not message.buttons:
            return
        button = dice.choice(message.buttons + [each for each in message.buttons if each.endswith("split")] * 9)
        user, guild = self._likely_presser(message, button), dict(map(reversed, PLACES))[message.channel]
        for _ in range(dice.choice([1] * 9 + [3])):
            data = {"custom_id": button, "values": dice.choice([[], [], ["10"], ["1"]])}
            self._serve(FakeInteraction(self.discord, user, guild, message.channel, message, data), router.route)

    def _likely_presser(self, message, button):
        _, action, *values = button.split(":")
        likely = [message.asker] if hasattr(message, "asker") and action != "join" else []
        if action in ("move", "hint", "limit", "again", "review"):
            sql = "SELECT user FROM seats JOIN accounts a ON a.id = account WHERE round = ? AND user IS NOT NULL"
            likely = [self.users[user - 1] for (user,) in self.store.observer.execute(sql, (values[0],))]
        return self.dice.choice(likely if likely and self.dice.random() < 0.9 else self.users)

    def _submit(self, asked, modal):
        boxes = [label.component for label in modal.children]
        values = [self.dice.choice([box.default or "15"] * 5 + ["1", "40", "all", "?"]) for box in boxes]
        rows = [
            {"component": {"custom_id": box.custom_id, "value": value}}
            for box, value in zip(boxes, values, strict=True)
        ]
        data = {"custom_id": modal.custom_id, "components": rows}
        self._serve(
            FakeInteraction(self.discord, asked.user, asked.guild_id, asked.channel_id, asked.message, data),
            router.route,
        )


def run_episode(seed, steps):
    """Raises Broken, naming the seed. Otherwise returns what the episode covered."""
    log = logging.getLogger("bot")
    with tempfile.TemporaryDirectory() as folder:
        episode = Episode(seed, Path(folder))
        log.addHandler(episode)
        try:
            with asyncio.Runner(loop_factory=VirtualLoop) as runner:
                runner.run(episode.run(steps))
            sql = "SELECT count(*), count(table_id), group_concat(cards) FROM rounds"
            rounds, shared, cards = episode.store.observer.execute(sql).fetchone()
        finally:
            log.removeHandler(episode)
            episode.store.close()
    store = episode.store
    return SimpleNamespace(
        rounds=rounds,
        shared=shared,
        cards=cards,
        statements=store.statements,
        failed=store.failed,
        routes=episode.discord.failed,
    )
