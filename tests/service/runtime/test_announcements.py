"""A kill while an announcement is on its way neither loses it nor doubles it, wherever that can be helped."""

import asyncio

import pytest

from tests.harness.fake_discord import http_error
from tests.harness.stories import story
from tests.service.runtime.test_game_night import MINUTE, START, WEEK, schedule, until


@pytest.mark.parametrize(
    ("trouble", "week", "down_seconds", "is_sent_again"),
    [
        ((502, 0), 0, 10 * MINUTE, True),  # Discord had said no.
        ((429, 0, 30), 0, 10 * MINUTE, True),
        (None, 1, 5, True),  # It had said nothing, but would know the nonce.
        (None, 1, 10 * MINUTE, False),  # It may have forgotten the nonce.
        (None, 0, 5, False),  # It has never shown that it reads one.
    ],
)
def test_a_kill_on_the_way(database, caplog, monkeypatch, trouble, week, down_seconds, is_sent_again):
    async def tell(told):
        request, tried = told.discord.request, asyncio.Event()

        async def troubled(route, *args):
            if route != "post":
                return await request(route, *args)
            tried.set()
            raise http_error(*trouble) if trouble else await asyncio.Future()

        await schedule(told)
        await until(told, START + week * WEEK - 31 * MINUTE)
        told.discord.request = troubled
        await tried.wait()
        await asyncio.sleep(0.3)
        await told.stop()
        told.discord.request = request
        await asyncio.sleep(down_seconds)
        await told.boot()
        await asyncio.sleep(MINUTE)
        assert len(told.discord.posted) == week + is_sent_again

    story(tell)(database, caplog, monkeypatch)
