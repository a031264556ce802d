"""A tournament's time runs from when its Play button is shown."""

import asyncio

import pytest

from bot.service.game.live_tournament import UNSHOWN_SECONDS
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
        while "Play" not in told.now_showing(board).text:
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
