"""Late, replayed and slow interactions, and overload."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.service.settings import Settings
from bot.store import config
from tests.harness.stories import ANN, story


@story
async def test_an_interaction_that_is_too_late_changes_nothing(told):
    for late in (3.01, 8, 600):
        assert not (await told.start(bet="all", late=late)).tried
        assert not (await told.command(ANN, "daily", late=late)).tried
    assert told.value("SELECT count(*) FROM ledger") == 0
    assert (await told.start(late=2)).shown and told.staked == 10


@story
async def test_a_commit_that_would_come_too_late_is_not_made(told):
    commit, loop = told.store._commit, asyncio.get_running_loop()

    def frozen():
        loop.now += 5
        commit()

    told.store._commit = frozen
    await told.start()
    told.store._commit = commit
    assert told.value("SELECT count(*) FROM rounds") == 0


@story
async def test_an_interaction_that_comes_twice_acts_once(told):
    told.stacker.waiting += ["AS 9C KH 7D"] * 2
    await (await told.command(ANN, "start")).arrive()
    assert told.value("SELECT count(*) FROM rounds") == 1


@story
async def test_a_slow_disk_is_deferred_in_time(told):
    write = told.store.write

    async def slow_to_flush(*args):
        result = await write(*args)
        await asyncio.sleep(5)
        return result

    told.store.write = slow_to_flush
    started = await told.start(private=True)
    assert told.shown[0].text == "Thinking"
    assert "Dealer" in started.shown.text and started.shown.private


@story
async def test_overload_sheds_pictures_first_and_then_changes_nothing(told):
    config.save_settings_json(told.store.observer, 1, Settings().to_json())
    told.monkeypatch.setattr("bot.service.runtime.crowd.CROWD", 0)
    answers = [(await told.start(late=late, channel=channel)).shown for channel, late in enumerate((0, 0.78, 1.5), 1)]
    assert [answer.pictures for answer in answers] == [1, 0, 0] and "very busy" in answers[2].text
    assert told.staked == 20


@pytest.mark.slow
@story
async def test_waiting_for_discord_is_not_overload(told):
    told.discord.latency, crowd = 0.3, []
    for number in range(300):
        user = SimpleNamespace(id=100 + number, display_name="P", admin=False)
        crowd.append(asyncio.create_task(told.command(user, "start", late=1 if number % 30 == 0 else 0)))
        await asyncio.sleep(0.02)
    await asyncio.gather(*crowd)
    assert told.value("SELECT count(*) FROM rounds") == 300
