"""A tournament's time runs from when its Play button is shown, and its announcements are posted once."""

import asyncio
import re
from types import SimpleNamespace

import pytest

from bot.service.game.contests.live_tournament import UNSHOWN_SECONDS
from bot.service.settings import Settings
from bot.store import config
from tests.harness.stories import BEN, BOSS, failing_edits, story

_OPEN = "SELECT count(*) FROM tournaments WHERE ended IS NULL"


async def start_unseen(told, status, code):
    board = (await told.command(BOSS, "tournament", hands=3, minutes=2, buy_in=100)).shown
    await told.press(BEN, board, "t-enter")
    await asyncio.sleep(1)
    told.discord.request = failing_edits(told.discord.request, status, code)
    await asyncio.sleep(600)
    return board


@pytest.mark.parametrize(("status", "code"), [(503, 0), (403, 50001)])
def test_it_waits_while_its_message_cannot_be_edited(database, caplog, monkeypatch, status, code):
    async def tell(told):
        request = told.discord.request
        board = await start_unseen(told, status, code)
        await asyncio.sleep(500)
        told.discord.request = request
        while "Play" not in told.now_showing(board).labels:
            await asyncio.sleep(0.5)
        assert 118 < told.seconds_on_show(board) < 121
        await asyncio.sleep(115)
        assert told.value(_OPEN) == 1
        await asyncio.sleep(10)
        assert told.value(_OPEN) == 0

    story(tell)(database, caplog, monkeypatch)


@story
async def test_one_that_is_never_shown_is_called_off(told):
    await start_unseen(told, 403, 50001)
    assert told.staked == 200
    await asyncio.sleep(UNSHOWN_SECONDS + 10)
    assert (told.value(_OPEN), told.staked, told.value("SELECT min(chips) FROM accounts")) == (0, 0, 10_000)


def posts(told):
    return [each.text for each in told.discord.posted.values()]


async def started(told, *others):
    board = (await told.command(BOSS, "tournament", hands=3, minutes=2)).shown
    for each in others:
        await told.press(each, board, "t-enter")
    return (await told.press(BOSS, board, "t-start")).shown


@story
async def test_an_outage_from_before_its_clock_started_adds_no_time(told):
    board = await started(told, BEN)
    await asyncio.sleep(1)
    await told.stop()
    # As when Play is first shown after a long stop, before the tournament has taken note of that stop.
    told.store.observer.execute("UPDATE tournaments SET reached_at = reached_at - 5000")
    await told.boot()
    await asyncio.sleep(5)
    assert 110 < told.seconds_on_show(board) < 121


@story
async def test_the_podium_is_posted_once_through_an_outage_and_restarts(told):
    config.save_settings_json(told.store.observer, 1, Settings(nudges=False, pictures=False).to_json())
    board = await started(told, BEN)
    for each in (BOSS, BEN):
        await told.press(each, (await told.press(each, board, "t-play")).shown, "t-deal")
    request = told.discord.request
    told.discord.request = failing_edits(request, 502, 0)
    await asyncio.sleep(200)
    for _ in range(100):
        if told.value("SELECT progress FROM announcements") == "waiting":
            break
        await asyncio.sleep(0.5)
    await told.stop()
    assert posts(told) == []
    told.discord.request = request
    await told.boot()
    await asyncio.sleep(15)
    assert len(posts(told)) == 1 and "🥇" in posts(told)[0]
    told.discord.posted.clear()  # Discord soon forgets a nonce.
    await told.restart()
    await asyncio.sleep(100)
    assert posts(told) == []


@story
async def test_a_full_house_is_called_in_messages_that_fit(told):
    crowd = [SimpleNamespace(id=10**18 + n, display_name=f"P{n}", admin=False, bot=False) for n in range(99)]
    await started(told, *crowd)
    await asyncio.sleep(15)
    mentions = re.findall(r"<@\d+>", " ".join(posts(told)))
    assert len(mentions) == len(set(mentions)) == 100 and max(map(len, posts(told))) < 2_000
