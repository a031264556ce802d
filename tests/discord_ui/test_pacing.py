"""Floods, overload, slow commits and crossing edits, on a virtual clock."""

import asyncio
import itertools
import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.discord_ui import dispatcher
from bot.discord_ui.backlog import Backlog
from bot.discord_ui.dispatcher import Desk
from bot.discord_ui.handlers import play
from bot.discord_ui.throttle import Throttle
from bot.service import expiry
from bot.service.runtime.alarm import Alarm
from bot.service.runtime.runner import World
from tests.present.screens import TABLES
from tests.soak.fakes import FakeInteraction, FlakyDiscord, FlakyStore, InlineExecutor, VirtualLoop

ANN = SimpleNamespace(id=1, display_name="Ann", admin=False)


def test_a_burst_of_50_or_a_steady_10_is_never_limited():
    throttle = Throttle()
    assert {throttle.wait(1, 0) for _ in range(50)} == {0}
    assert {throttle.wait(1, tick / 10) for tick in range(1, 5_000)} == {0}


def test_a_flood_is_cut_to_a_steady_rate():
    throttle = Throttle()
    waits = [throttle.wait(1, tick / 100) for tick in range(1_000)]
    assert sum(wait is not None for wait in waits[100:]) == pytest.approx(9 * 15, abs=2)
    assert throttle.wait(2, 10) == 0


@pytest.mark.parametrize("skew", [-500, 0, 500])
def test_backlog_is_measured_whatever_the_clocks_disagree_by(skew):
    backlog = Backlog()
    lags = [backlog.lag((1_000_000 + 10 * n) << 22, 1_000 + skew + 0.02 * n) for n in range(101)]
    assert lags[0] == 0 and lags[-1] == pytest.approx(1, abs=0.01)
    assert backlog.lag(1_001_010 << 22, 1_010 + skew) == 0


@pytest.fixture
def simulate(database):
    def run(story):
        async def main():
            loop, store, shown = asyncio.get_running_loop(), FlakyStore(database, random.Random(1)), []
            discord = FlakyDiscord(random.Random(1), lambda message: shown.append((loop.time(), message)))
            door = Desk(discord, store, World(lambda: 1e9 + loop.time(), make_coach=InlineExecutor))
            async with door.casino:
                await story(SimpleNamespace(desk=door, discord=discord, store=store, shown=shown))
            store.close()

        with asyncio.Runner(loop_factory=VirtualLoop) as runner:
            runner.run(main())

    return run


@pytest.mark.parametrize(("lag", "pictures", "rounds"), [(0, 1, 1), (0.5, 0, 1), (1.5, 0, 0)])
def test_overload_sheds_pictures_first_and_then_changes_nothing(simulate, monkeypatch, lag, pictures, rounds):
    monkeypatch.setattr(Backlog, "lag", lambda *_: lag)
    monkeypatch.setattr(dispatcher, "CROWD", 0)

    async def story(world):
        interaction = FakeInteraction(world.discord, ANN, 1, 10)
        await world.desk.serve(interaction, play.start, None, None, None)
        assert interaction.shown.pictures == pictures and (interaction.shown.text == dispatcher.BUSY) == (not rounds)
        assert world.store.observer.execute("SELECT count(*) FROM rounds").fetchone() == (rounds,)

    simulate(story)


@pytest.mark.parametrize(("bet", "words"), [("10", "Dealer"), ("nan", "whole number")])
def test_a_slow_commit_is_deferred_in_time(simulate, bet, words):
    async def story(world):
        write = world.store.write

        async def slow(work):
            await asyncio.sleep(5)
            return await write(work)

        world.store.write = slow
        interaction = FakeInteraction(world.discord, ANN, 1, 10)
        serving = asyncio.create_task(world.desk.serve(interaction, play.start, bet, None, None))
        await asyncio.sleep(2.9)
        assert interaction.is_done() and not world.shown
        await serving
        assert words in world.shown[-1][1].text

    simulate(story)


def test_clock_edits_are_paced_and_end_on_the_newest_screen(simulate):
    async def story(world):
        for message in range(1, 101):
            world.discord.messages[message] = None
            for deadline in range(3):
                world.desk.painter.announce(
                    replace(TABLES["insurance"], message=message, channel=message % 50, deadline=deadline)
                )
        await asyncio.sleep(10)
        assert len(world.shown) == 100 and all("<t:2:R>" in message.text for _, message in world.shown)
        assert max(len(list(group)) for _, group in itertools.groupby(world.shown, lambda each: int(each[0]))) <= 25

    simulate(story)


def test_a_table_that_closes_while_its_message_is_on_the_way_is_shown_closed(simulate):
    async def story(world):
        interaction = FakeInteraction(world.discord, ANN, 1, 10)
        send = interaction.send_message

        async def overtaken(**parts):
            await world.desk.casino.write(expiry.clear_guild, 1)
            return await send(**parts)

        interaction.send_message = overtaken
        await world.desk.serve(interaction, play.open_table, None, None)
        await asyncio.sleep(2)
        assert "closed" in world.shown[-1][1].text and len(world.discord.messages) == 1

    simulate(story)


def test_an_alarm_armed_for_tomorrow_notices_that_the_clock_was_set_forward():
    async def story():
        loop, jumped, rung = asyncio.get_running_loop(), 0, []

        async def ring(_late):
            rung.append(loop.time())

        alarm = Alarm(lambda: loop.time() + jumped, ring)
        alarm.ring_by(86_400)
        jumped = 86_390
        alarm.ring_by(86_420)
        await asyncio.sleep(30)
        assert rung == [pytest.approx(10, abs=0.1)]

    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        runner.run(story())
