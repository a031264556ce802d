"""Stories about time and the network, told on a virtual clock against the simulation's Discord."""

import asyncio
import random
import re
from types import SimpleNamespace

from bot.service.management import audit
from bot.service.runtime.environment import Environment
from bot.service.settings import Settings
from bot.store import config
from tests.harness.fake_discord import FakeInteraction, FlakyDiscord, http_error
from tests.harness.support import Stacker
from tests.harness.virtual import FlakyStore, InlineExecutor, run_virtually
from tests.harness.wire.standin import READING_SECONDS

ANN, BEN, BOSS = (
    SimpleNamespace(id=n, display_name=name, admin=n == 3, bot=False)
    for n, name in enumerate(("Ann", "Ben", "Boss"), 1)
)
LOSS, TWO_SEATS = "10S 10C 6H 9D", "10S 5H 9D 9S 4H 8C 10H"


class Story:
    def __init__(self, database):
        self.store, self.stacker, self.shown, self.host_error = FlakyStore(database, random.Random(1)), Stacker(), [], 0
        self.discord = FlakyDiscord(random.Random(1), lambda _, message: self.shown.append(message))
        self.discord.latency, self._pressed = 0.01, {}
        config.save_settings_json(self.store.observer, 1, Settings(solo_seconds=30, pictures=False).to_json())

    async def boot(self):
        environment = Environment(
            lambda: self.discord.now() + self.host_error, make_shoe=self.stacker, make_worker=InlineExecutor
        )
        self.bot = await self.discord.connect(self.store, environment)
        self.services = self.bot.services
        await asyncio.sleep(0.1)

    async def stop(self):
        await self.bot.dispatcher.drain(0)
        await self.services.__aexit__()
        await asyncio.sleep(0.01)  # As the real store does, commit what is queued.

    async def restart(self, down_seconds=1):
        await self.stop()
        await asyncio.sleep(down_seconds)
        await self.boot()

    async def command(self, user, name, /, channel=10, guild=1, late=0, **options):
        interaction = FakeInteraction.command(self.discord, user, guild, channel, name, **options)
        await asyncio.sleep(late)
        return await interaction.arrive()

    async def confirm(self, user, name, /, **options):
        """Give a command that asks first, and press Confirm."""
        question = (await self.command(user, name, **options)).shown
        confirm = question.buttons[question.labels.index("Confirm")]
        return await FakeInteraction.press(self.discord, user, 1, question, confirm).arrive()

    async def start(self, cards=LOSS, bet="10", user=ANN, private=False, **how):
        self.stacker.waiting[:] = [cards]
        return await self.command(user, "start", bet=bet, private=private, **how)

    async def press(self, user, message, ending):
        """Press the button, on this copy of a message, whose id has that ending or action."""
        custom_id = next(
            each for each in message.buttons if each.endswith(f":{ending}") or each.startswith(f"bj:{ending}")
        )
        last = self._pressed.get((user.id, message.id), 0)
        await asyncio.sleep(max(0, last + READING_SECONDS - self.discord.now()))
        self._pressed[user.id, message.id] = self.discord.now()
        return await FakeInteraction.press(self.discord, user, 1, message, custom_id).arrive()

    async def table(self, cards=TWO_SEATS, channel=10):
        """A round of Ann and Ben, just dealt."""
        lobby = (await self.command(ANN, "table", channel=channel)).shown
        await self.press(BEN, lobby, "join")
        self.stacker.waiting[:] = [cards]
        return (await self.press(ANN, lobby, "deal")).shown

    def now_showing(self, message):
        return self.discord.messages[message.id]

    def seconds_on_show(self, message):
        return int(re.search(r"<t:(\d+):R>", self.now_showing(message).text)[1]) - self.discord.now()

    def value(self, sql):
        return self.store.observer.execute(sql).fetchone()[0]

    @property
    def timed_out(self):
        return self.value("SELECT count(*) FROM seats WHERE idle = 1")

    @property
    def staked(self):
        return self.value("SELECT total(staked) / 10 FROM accounts")


def story(tell=None, *, audited=True):
    """Makes a test of `async def tell(story)`. It ends with an audit."""
    if tell is None:
        return lambda tell: story(tell, audited=audited)

    def test(database, caplog, monkeypatch):
        async def main():
            told = Story(database)
            told.monkeypatch, told.caplog = monkeypatch, caplog
            await told.boot()
            await tell(told)
            await told.stop()
            assert not audited or list(audit.audit(told.store.observer)) == []
            told.store.close()

        run_virtually(main())
        assert [record.getMessage() for record in caplog.records if record.levelname == "ERROR"] == []

    return test


def failing_edits(request, status=503, code=0):
    """A stand-in for `request` under which only probes work."""

    async def failing(route, *args):
        if route == "probe":
            return await request(route, *args)
        raise http_error(status, code)

    return failing
