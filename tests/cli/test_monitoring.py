import socket

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.cli.config import ConfigError, ListenAddress
from bot.cli.monitoring import Monitor
from tests.postgres import free_port


async def get(address, path):
    async with aiohttp.request("GET", f"http://{address}{path}") as response:
        return response.status, await response.text()


async def test_health_and_metrics_follow_the_bot_and_name_nobody(club, monkeypatch):
    address = ListenAddress("127.0.0.1", free_port())
    async with Monitor(address) as monitor:
        assert (await get(address, "/healthz"))[0] == 503 and (await get(address, "/metrics"))[0] == 200
        monitor.bot, club.env.bot.services.meter = club.env.bot, monitor
        assert await get(address, "/healthz") == (200, "ok\n")

        hand = await club.ann.deal("10S 10C 6H 9D")
        await club.ben.press(hand, "Hit")
        monkeypatch.setattr("bot.discord_ui.reply.SHED_PICTURE_AFTER_SECONDS", -1)
        await club.ann.press(hand, "Stay")
        await club.gateway("disconnect")
        assert await get(address, "/healthz") == (503, "Not every shard is connected to Discord.\n")

        _, text = await get(address, "/metrics")
    samples = {
        (sample.name.removeprefix("blackjack_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    expected = {
        ("answer_seconds_count",): 3,
        ("refusals_total", "NotYourHand"): 1,
        ("shed_pictures_total",): 1,
        ("queue_length", "grading"): 1,
        ("queue_length", "writes"): 0,
        ("shards",): 1,
        ("shards_connected",): 0,
        ("database_up",): 1,
    }
    assert {key: samples.get(key) for key in expected} == expected
    assert not any(str(each.id) in text for each in (club.ann, club.ben, club.guild, club.channel))


async def test_a_port_that_is_taken_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(ConfigError, match="a free port"):
        await Monitor(ListenAddress(*taken.getsockname())).__aenter__()
