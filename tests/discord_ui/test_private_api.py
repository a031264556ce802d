"""The few private names of discord.py that the bot uses, each against a real connection to the stand-in."""

import asyncio
import logging
import sys
from contextlib import asynccontextmanager

import discord
import pytest
import yarl

from bot.discord_ui import private_api
from bot.discord_ui.client import CommandClient
from bot.discord_ui.gateway import Gateway
from tests.harness.wire.standin import Seat, Standin

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the loopback stand-in for Discord needs Linux")


@asynccontextmanager
async def connected(monkeypatch):
    async with Standin() as standin, discord.AutoShardedClient(intents=discord.Intents(guilds=True)) as client:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{standin.port}/api/v10")
        monkeypatch.setattr(
            discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://127.0.0.1:{standin.port}/")
        )
        running = asyncio.create_task(client.start("token"))
        await client.wait_for("shard_connect", timeout=10)
        yield standin, client
    await running


async def test_a_quiet_gateway_answers_a_heartbeat_and_a_cut_one_does_not(monkeypatch):
    async with connected(monkeypatch) as (standin, client):
        gateway, clock = Gateway(client), asyncio.get_running_loop().time
        await asyncio.sleep(0.05)
        asked = clock()
        assert gateway.last_frame() < asked
        await asyncio.wait_for(gateway.wait_for_frame(asked), 5)
        standin.cut_gateway()
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(Gateway(client).wait_for_frame(clock()), 0.3)


async def test_roles_are_known_before_the_server_is_cached(monkeypatch):
    async with connected(monkeypatch) as (standin, client):
        message = standin._write(None, 2001, {}, [])
        urgent = asyncio.create_task(standin.press(Seat(42, roles=(7, 8)), message, "any"))
        interaction = await client.wait_for("interaction", timeout=10)
        urgent.cancel()
        assert private_api.role_ids(interaction.user) == (7, 8)


def test_a_start_warns_of_nothing(monkeypatch, caplog):
    for flag in ("warn_nacl", "warn_dave"):
        monkeypatch.setattr(discord.VoiceClient, flag, True)
    CommandClient()
    assert [each.message for each in caplog.records if each.levelno >= logging.WARNING] == []
