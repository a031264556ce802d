"""One episode: a fresh database, and a crowd of players and admins who act at random."""

import asyncio
import logging
import random
import re
import shutil
import sqlite3
import tempfile
from collections import OrderedDict, deque
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from bot.coach.indexes import IN_ORDER
from bot.core import Mode, Rules
from bot.core.proof import ShoeChecker, verify
from bot.service import settings
from bot.service.game.contests.live_cup import week_ends
from bot.service.learning import challenge_questions
from bot.service.learning.drill_questions import DrillTopic
from bot.service.management import audit, export
from bot.service.runtime.environment import Environment
from bot.store import config
from bot.store.periods import Span
from bot.store.scores import Ranking
from bot.store.sqlite import copies
from tests.harness.fake_discord import OUTSIDE_CHATS, FakeInteraction, FlakyDiscord
from tests.harness.virtual import FlakyStore, InlineExecutor, run_virtually
from tests.harness.wire.standin import walk
from tests.soak import invariants, weekly
from tests.soak.witness import WEEK, Witness

BETS = (None, None, "10", "25", "333", "half", "all", "0", "nan", "-5")
MODES = (None, None, None, *(mode.value for mode in Mode))
PLACES = ((1, 10), (1, 10), (1, 10), (1, 11), (2, 20), (None, 30), (None, OUTSIDE_CHATS[0]))
TROUBLES = (
    *("crash", "silence", "delete") * 2,
    "cut gateway",
    "ban",
    "backup",
    "copy",
    "lose disk",
    "host clock",
    "sleep",
    "lock",
    "something is due",
    "away when due",
    "end of the week",
)


_IN_A_CONTEST = re.compile("bj:(t-|cup-deal)").match
_FIRST_ID = 411_111_111_111_111_000
_MANY = "".join(f"{_FIRST_ID + user},{user}\n" for user in range(100, 220))


class Broken(AssertionError):
    """A promise did not hold. The message names the seed and the step."""


@dataclass(frozen=True)
class Mix:
    """What an episode is made of. A narrow mix soon meets one fault, whatever else the crowd learns to do."""

    people: int = 12  # The first two are admins.
    commands: tuple[str, ...] = ()  # With none named, all of them. So too for the troubles.
    troubles: tuple[str, ...] = ()
    trouble_share: float = 0.024
    discord_failure_rates: tuple[float, ...] = (0, 0.02, 0.2)
    repeat_share: float = 0.01  # Of interactions, those that come twice.
    trouble_when: str = "SELECT 1"  # Troubles come only while this finds a row.
    places: tuple[tuple[int | None, int], ...] = PLACES


EVERYTHING = Mix()


class Episode(logging.Handler):
    """It is also the log handler that hears of any unexpected exception."""

    def __init__(self, seed, folder, mix):
        super().__init__(logging.ERROR)
        self.mix = mix
        self.seed, self.dice, self.step, self.faults = seed, random.Random(seed), 0, []
        self.store = FlakyStore(folder / "soak.db", self.dice, self._committed)
        self.discord = FlakyDiscord(self.dice, self._inspect)
        self.discord.faults = self.faults
        self.witness = Witness(self.discord, self.faults)
        self.weekly = weekly.WeeklyWitness(self.discord, self.faults)
        self.users = [
            SimpleNamespace(id=_FIRST_ID + n, display_name=f"*P{n}*", bot=False, admin=n < 3)
            for n in range(1, mix.people + 1)
        ]
        self.seen, self.tasks, self.host_error, self.backup = deque(maxlen=200), set(), 0, folder / "backup.db"
        self.asked_in_private, self.handled = set(), set()
        self.practises = seed % 8 == 2  # The coach is slow on a lasting shoe, so only some crowds practise much.
        self._configure()

    def emit(self, record):
        self.faults.append(f"nothing unexpected happens: {self.format(record)}")

    async def run(self, steps):
        await self._boot()
        self.store.failure_rate = self.dice.choice([0, 0.001, 0.005])
        self.discord.failure_rate = self.dice.choice(self.mix.discord_failure_rates)
        for self.step in range(1, steps + 1):
            await self._act()
            # With no pause, presses overlap and overtake each other.
            await asyncio.sleep(self.dice.choice([0, 0.001, 0.3, 0.3, 0.3, 2]))
            self._check()
        self.store.failure_rate = self.discord.failure_rate = 0
        await self.discord.wait_out_silence()
        await asyncio.sleep(310)  # For any request that hangs.
        if not await self.dispatcher.services.connectivity.confirm(asyncio.get_running_loop().time()):
            self.faults.append("once Discord works again, so do our requests")
        self._check()
        await asyncio.sleep(WEEK + 30_000)
        if weekly.is_game_night(self.store.observer):
            await asyncio.sleep(3_600)
        self.weekly.finish()
        self.faults += audit.audit(self.store.observer)
        for left in (
            "sessions",
            "accounts WHERE staked OR pending IS NOT NULL",
            "ungraded",
            "pending_deletions",
            "season_resets",
            "imports",
            "announcements WHERE progress = 'waiting'",
            "tournaments WHERE ended IS NULL",
        ):
            if self.store.observer.execute(f"SELECT 1 FROM {left}").fetchone():
                self.faults.append(f"left alone, everything ends ({left})")
        self._verify_export()
        self._check()
        await self._crash()

    def _verify_export(self):
        shoes = ShoeChecker()
        for record in export.export(self.store.observer, int, with_tournaments=True):
            if "proof" in record:
                assert verify(record)
                shoes.check(record)

    def _configure(self):
        for guild in (0, 1, 2):  # Drawing and counted shoes are slow, so only some episodes have them.
            chosen = settings.Settings(
                pictures=self.seed % 40 == 0, solo_seconds=600 if guild == 2 else 30, lasting_shoe=self.seed % 8 == 1
            )
            config.save_settings_json(self.store.observer, guild, chosen.to_json())

    def _check(self):
        if faults := self.faults + invariants.broken_promises(self.store.observer):
            raise Broken(f"Seed {self.seed}, step {self.step}. Broken: {faults[0]}")

    def _committed(self):
        self.witness.committed(self.store.observer)
        self.weekly.committed(self.store.observer)

    def _inspect(self, old, message):
        self.weekly.saw_edit_of(old)
        self.faults += invariants.leaks(self.store.observer, message)
        self.faults += invariants.private_in_public(self.store.observer, message, self.asked_in_private)
        self.faults += invariants.practice_faults(self.store.observer, message)
        self.witness.saw(message)
        if message.buttons:
            self.seen.append(message)

    async def _boot(self):
        rate, self.store.failure_rate = self.store.failure_rate, 0
        await self.discord.wait_out_silence()
        environment = Environment(
            lambda: self.discord.now() + self.host_error,
            lambda: self.dice.randbytes(32),
            make_worker=InlineExecutor,
            grading_delay_seconds=30,
        )
        self._committed()
        self.dispatcher = dispatcher = (await self.discord.connect(self.store, environment)).dispatcher
        admit = dispatcher.admit

        async def watched_admit(interaction):
            fake = self.discord.interactions[str(interaction.id)]
            age = self.discord.now() - fake.created
            if admitted := await admit(interaction):
                if (age > 3.05 and not self.witness.just_woke()) or fake in self.handled:
                    self.faults.append("an interaction that is too late, or comes twice, changes nothing")
                self.handled.add(fake)
            return admitted

        dispatcher.admit = watched_admit
        self.store.failure_rate = rate

    async def _crash(self):
        """Whatever is in flight stops where it is, and what was not yet saved is lost."""
        services = self.dispatcher.services
        for task in self.tasks:
            task.cancel()
        await self.dispatcher.drain(0)
        services.receipts._waiting.clear()
        self.store.drop_queue()
        rate, self.store.failure_rate = self.store.failure_rate, 0
        await services.__aexit__()
        await self.dispatcher.drain(0)
        self.store.drop_queue()
        self.store.failure_rate = rate

    async def _restart(self, *, lose_disk=False, down=None):
        await self._crash()
        down = down or self.dice.choice([1, 5_000])
        self.discord.go_silent(down)
        if lose_disk:
            self.store.close()
            for file in self.backup.parent.glob("soak.db*"):
                file.unlink()
            if self.backup.exists():
                shutil.copy(self.backup, self.store.path)
            with patch("secrets.token_bytes", self.dice.randbytes):  # So that a seed repeats its run.
                self.store.open()
            self.weekly.forget_timeline()
            self.witness.forget_timeline(restored=self.backup.exists())
            if not self.backup.exists():
                self._configure()
        await self._boot()

    async def _trouble(self):
        dice, discord = self.dice, self.discord
        match dice.choice(self.mix.troubles or TROUBLES):
            case "crash":
                await self._restart()
            case "lose disk":
                await self._restart(lose_disk=True)
            case "backup":
                self.backup.unlink(missing_ok=True)
                copies.backup(self.store.path, self.backup)
                self.witness.note_backup()
            case "copy":  # As a host might take one, with nothing to tell it from the original.
                self.backup.unlink(missing_ok=True)
                with closing(sqlite3.connect(self.backup)) as copied:
                    self.store.observer.backup(copied)
                self.witness.note_backup()
            case "host clock":
                self.host_error = dice.choice([-90_000, -40, 0, 40, 365 * 86_400])
            case "silence":
                discord.go_silent(seconds := dice.choice([1, 20, 20, 45, 700]))
                await asyncio.sleep(seconds * dice.choice([0.5, 1]))
            case "cut gateway":  # Requests still work, but no press arrives.
                discord.go_silent(seconds := dice.choice([20, 45, 700]), ["gateway"])
                await asyncio.sleep(seconds * dice.choice([0.5, 1]))
            case "ban":
                discord.ban(seconds := dice.choice([45, 3_600]))
                await asyncio.sleep(seconds * dice.choice([0.99, 1]))
            case "sleep":  # The machine is suspended, and its own steady clock stands still.
                discord.go_silent(seconds := dice.choice([60, 90_000]))
                discord.slept += seconds
            case "end of the week":  # What comes next overlaps the closing of the cup.
                await asyncio.sleep(max(0, week_ends(Span.WEEK.period(discord.now())) - discord.now() - 3))
            case "something is due":
                await asyncio.sleep(weekly.next_due(self.store.observer, discord.now()) - discord.now())
            case "away when due":
                wait = weekly.next_due(self.store.observer, discord.now()) - discord.now()
                await self._restart(down=wait + dice.choice([5, 1_500, 2_300, 2_500, 90_000]))
            case "lock":
                discord.locked_channels ^= {11}
            case "delete" if self.seen:
                discord.messages.pop(dice.choice(self.seen).id, None)

    async def _act(self):
        roll = self.dice.random()
        if roll > 1 - self.mix.trouble_share and self.store.observer.execute(self.mix.trouble_when).fetchone():
            await self._trouble()
        elif roll < 0.016:
            await asyncio.sleep(self.dice.choice([12, 31, 31, 601]))
        elif self.discord.forms:
            self._submit(*self.discord.forms.pop())
        elif roll < 0.226 or not self.seen:
            self._command()
        else:
            self._press()

    def _serve(self, interaction):
        """It may be held up on its way, and may come twice."""
        if interaction.pressed and interaction.pressed.private:
            self.asked_in_private.add(str(interaction.id))
        delays = [self.dice.choice([0.02] * 40 + [1, 2.8, 8])]
        if self.dice.random() < self.mix.repeat_share:
            delays.append(delays[0] + self.dice.choice([0.5, 5]))
        being_handled = set()  # A silent gateway can let both copies through at once.

        async def deliver(delay):
            await asyncio.sleep(delay)
            await self.discord.wait_for_gateway()
            is_first = interaction not in self.handled and not being_handled
            being_handled.add(delay)
            await interaction.arrive()
            being_handled.remove(delay)
            if (
                is_first
                and interaction in self.handled
                and not (interaction.tried or self.discord.was_banned(interaction.created))
            ):
                self.faults.append("every interaction that is handled is answered")

        for delay in delays:
            self.tasks.add(task := asyncio.create_task(deliver(delay)))
            task.add_done_callback(self.tasks.discard)

    def _command(self):
        pick = self.dice.choice
        user, other = pick(self.users), pick(self.users)
        game = {"bet": pick(BETS), "mode": pick(MODES)}
        balances = f"id,chips\n{other.id},500\n" + pick(["", "", "x", _MANY])
        commands = [
            (
                12,
                "start",
                game | {"limit": pick([None] * 6 + [11, 17, 25]), "private": pick([None, None, False, True])},
            ),
            (6, "table", game),
            (4, "tournament", {"hands": 3, "minutes": pick([2, 2, 10]), "buy_in": pick([None, None, 7, 100])}),
            (2, "duel", {"player": other}),
            (0.3, "challenge", {}),
            (3, "cup", {}),
            (0.3, "champions", {}),
            (1, "daily", {}),
            (1, "score", {"by": pick(list(Ranking)).value, "period": pick(list(Span)).name.lower()}),
            (0.3, "stats", {"player": other}),
            (0.5, "history", {}),
            (0.5, "train", {"topic": pick(list(DrillTopic)).value}),
            (6 if self.practises else 0.3, "practice", {"preset": pick([None, None, None, "strip"])}),
            (0.2, "break", {"length": "day"}),
            (0.4, "forget", {}),
            (0.3, "admin bar", {"player": other, "reason": "why"}),
            (1, "admin unbar", {"player": other}),
            (0.5, "admin close", {}),
            (0.5, "admin import", {"file": balances.encode()}),
            (1, "admin settings", {}),
            (3, "admin chips", {"player": other, "amount": pick([-500, -5, 700, 700, 10**19]), "reason": "why"}),
            (0.3, "admin log", {}),
            (2, "admin reset", {"player": pick([None, other, other])}),
            *weekly.admins_commands(random.Random(self.seed * 1_000 + self.step), self.discord.now()),
        ]
        commands = [each for each in commands if each[1] in self.mix.commands or not self.mix.commands]
        _, name, options = self.dice.choices(commands, [each[0] for each in commands])[0]
        interaction = FakeInteraction.command(self.discord, user, *pick(self.mix.places), name, **options)
        if options.get("private"):
            self.asked_in_private.add(str(interaction.id))
        self._serve(interaction)

    def _press(self):
        dice = self.dice
        message = self.seen[-1 - min(int(dice.expovariate(0.25)), len(self.seen) - 1)]
        if dice.random() < 0.8:  # Mostly as it is now, and otherwise a stale copy.
            message = self.discord.messages.get(message.id, message)
        if dice.random() < 0.3:  # A tournament needs many presses in a row to get anywhere.
            live = [each for each in self.discord.messages.values() if any(map(_IN_A_CONTEST, each.buttons))]
            message = dice.choice(live[-3:]) if live else message
        if self.practises and dice.random() < 0.5:
            tables = [each for each in self.discord.messages.values() if "bj:practice-" in "".join(each.buttons)]
            message = dice.choice(tables[-2:]) if tables else message
        if dice.random() < (0.8 if "duel" in self.mix.commands else 0.15):  # So does a duel.
            sql = "SELECT message FROM sessions WHERE kind = 3 AND ended = 0"
            duels = [each for (each,) in self.store.observer.execute(sql) if each in self.discord.messages]
            message = self.discord.messages[dice.choice(duels)] if duels else message
        if not message.buttons:
            return
        button = dice.choice(
            message.buttons
            + [each for each in message.buttons if each.endswith("split")] * 9
            + [
                each
                for each in message.buttons
                if each.startswith(
                    (
                        "bj:again",
                        "bj:practice-deal",
                        "bj:join",
                        "bj:duel-accept",
                        "bj:duel-next",
                        "bj:t-enter",
                        "bj:t-deal",
                        "bj:cup-deal",
                    )
                )
            ]
            * 2
        )
        user, guild = self._likely_presser(message, button), dict(map(reversed, PLACES))[message.channel]
        for _ in range(dice.choice([1] * 9 + [3])):
            values = dice.choice([[], [], ["10"], ["1"]])
            self._serve(FakeInteraction.press(self.discord, user, guild, message, button, values))

    def _likely_presser(self, message, button):
        _, action, *values = button.split(":")
        likely = [message.asker] if message.asker and action not in ("join", "t-enter") else []
        if action in ("duel-accept", "duel-decline"):
            sql = "SELECT rival FROM sessions WHERE id = ? AND rival IS NOT NULL"
            likely = [self.users[user - _FIRST_ID - 1] for (user,) in self.store.observer.execute(sql, (values[0],))]
        if action in ("duel-next", "duel-rematch", "t-play", "t-start", "t-withdraw"):
            sql = (
                "SELECT user FROM entrants JOIN accounts a ON a.id = account WHERE tournament = ? AND user IS NOT NULL"
            )
            likely = [self.users[user - _FIRST_ID - 1] for (user,) in self.store.observer.execute(sql, (values[0],))]
        if action in ("move", "hint", "limit", "again-for", "stake", "stake-ask", "daily", "review"):
            sql = "SELECT user FROM seats JOIN accounts a ON a.id = account WHERE round = ? AND user IS NOT NULL"
            likely = [self.users[user - _FIRST_ID - 1] for (user,) in self.store.observer.execute(sql, (values[0],))]
        return self.dice.choice(likely if likely and self.dice.random() < 0.9 else self.users)

    def _submit(self, asked, form):
        boxes = [each for each in walk(form["components"]) if each["type"] == 4]
        typed = {
            box["custom_id"]: self.dice.choice([box.get("value") or "15"] * 5 + ["1", "40", "all", "?"])
            for box in boxes
        }
        self._serve(asked.submit(form, typed))


@contextmanager
def quick_coach():
    """Cut short the coach's two longest jobs, on which no promise depends, and keep no chart from another episode."""
    choose = challenge_questions.choose_json
    with (
        patch("bot.service.runtime.index_cache.IN_ORDER", IN_ORDER[:3]),
        patch.object(challenge_questions, "choose_json", lambda *_: choose(b"", Rules())),
        patch("cogs.blackjack.chart._drawn", OrderedDict()),
    ):
        yield


def run_episode(seed, steps, mix=EVERYTHING):
    """Raises Broken, naming the seed. Otherwise returns what the episode covered."""
    log = logging.getLogger("bot")
    with tempfile.TemporaryDirectory() as folder, quick_coach():
        episode = Episode(seed, Path(folder), mix)
        log.addHandler(episode)
        try:
            with patch("bot.core.tournament.CUP_HANDS", 2):  # So that a random crowd finishes some tries.
                run_virtually(episode.run(steps))
        finally:
            log.removeHandler(episode)
            episode.store.close()
    store = episode.store
    return SimpleNamespace(
        rounds=len(episode.witness.secrets),
        tournaments=len(episode.witness.tournaments),
        recaps=len(episode.weekly.recaps),
        game_nights=len(episode.weekly.nights),
        cups=len(episode.witness.cups),
        duels=len(episode.witness.duels),
        timeouts=episode.witness.timeouts,
        secrets=episode.witness.secrets,
        statements=store.statements,
        failed=store.failed,
        routes=episode.discord.failed,
    )
