import socket
import sqlite3

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.cli.config import ConfigError, ListenAddress
from bot.cli.monitoring import Monitor
from bot.service.runtime.worker import Worker
from tests.harness.postgres import free_port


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
        monkeypatch.setattr("bot.discord_ui.deadlines.DROP_PICTURE_SECONDS", -1)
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


async def test_health_tells_of_a_worker_that_cannot_be_started(club, monkeypatch):
    def no_more_processes():
        raise BlockingIOError

    address = ListenAddress("127.0.0.1", free_port())
    async with Monitor(address) as monitor:
        monitor.bot = club.env.bot
        for name in ("worker", "background_worker"):
            with monkeypatch.context() as patch:
                patch.setattr(monitor.bot.services, name, Worker(no_more_processes))
                assert await get(address, "/healthz") == (
                    503,
                    "A worker of the coach is stuck, or cannot be started.\n",
                )
        assert await get(address, "/healthz") == (200, "ok\n")


async def test_damage_and_the_daily_backup_are_shown(club, monkeypatch):
    def meet_damage(_):
        raise sqlite3.DatabaseError("database disk image is malformed")

    address = ListenAddress("127.0.0.1", free_port())
    async with Monitor(address) as monitor:
        monitor.bot, backups = club.env.bot, club.env.bot.services.backups
        backups.last_success, backups.failing = 1_800.0, True
        assert await get(address, "/healthz") == (200, "ok\n")
        with monkeypatch.context() as patch:
            patch.setattr("bot.service.learning.grading.backlog", meet_damage)
            assert await get(address, "/healthz") == (503, "The database is damaged.\n")
        assert await get(address, "/healthz") == (503, "The database is damaged.\n")
        lines = set((await get(address, "/metrics"))[1].splitlines())
    figures = ("last_backup_timestamp_seconds 1800.0", "backup_failing 1.0", "database_up 0.0")
    assert {f"blackjack_{each}" for each in figures} <= lines


async def test_a_port_that_is_taken_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(ConfigError, match="a free port"):
        await Monitor(ListenAddress(*taken.getsockname())).__aenter__()
