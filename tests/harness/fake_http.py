"""The real bot and the real discord.py, joined to a `FlakyDiscord` in place of the network."""

import asyncio
import json
import math
from contextlib import asynccontextmanager
from email.utils import formatdate
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import discord
from discord.webhook.async_ import AsyncWebhookAdapter, async_context
from multidict import CIMultiDict
from yarl import URL

from bot.discord_ui.client import CommandClient
from bot.store.peers import NoPeers
from tests.harness.club import QuickBot


class FakeSession:
    """Stands for aiohttp's session, and calls the bot's trace as that would."""

    def __init__(self, discord_, trace):
        self._discord, self._trace = discord_, trace
        self._banned_until = -math.inf

    @asynccontextmanager
    async def request(self, method, url, data=None, **_):
        notes, url, now = SimpleNamespace(), URL(url), self._discord.now
        for listener in self._trace.on_request_start:
            await listener(self, notes, SimpleNamespace(url=url))
        if now() < self._banned_until - 1:
            self._discord.faults.append("nothing is sent while Discord has banned the address")
        headers = CIMultiDict({"Content-Type": "application/json", "Via": "fake"})
        try:
            status, body = 200, await self._discord.answer(method, url.path.split("/")[3:], _json_of(data))
            headers.update(self._discord.headers_of_success())
        except discord.HTTPException as error:
            status, body = error.status, {"code": error.code, "message": "injected"}
            if status == 429:
                limit = error.response
                body |= {"retry_after": limit.retry_after, "global": limit.scope == "global"}
                headers["Retry-After"] = str(math.ceil(limit.retry_after))
                if limit.scope == "address":
                    del headers["Via"]
                    self._banned_until = now() + limit.retry_after
        headers["Date"] = formatdate(now(), usegmt=True)
        response = SimpleNamespace(status=status, reason="", headers=headers, text=lambda **_: _later(json.dumps(body)))
        for listener in self._trace.on_request_end:
            await listener(self, notes, SimpleNamespace(url=url, response=response))
        yield response

    @asynccontextmanager
    async def get(self, url, **_):
        yield SimpleNamespace(status=200, read=lambda: _later(self._discord.files[url]))


class FakeGateway:
    """Frames come at once, unless Discord is silent."""

    def __init__(self, discord_):
        self._discord, self._last_frame = discord_, asyncio.get_running_loop().time()

    def last_frame(self):
        return self._last_frame

    async def wait_for_frame(self, after):
        if self._last_frame < after:
            await self._discord.wait_for_gateway()
            self._last_frame = asyncio.get_running_loop().time()


class SimulatedBot(QuickBot):
    """It skips the parts of a start that need threads, or that only sync the commands."""

    async def setup_hook(self):
        await CommandClient.setup_hook(self)
        await self.services.__aenter__()

    async def wait_until_ready(self):
        """No server is ever cached."""

    def receive(self, event):
        """Hand discord.py an interaction, as its gateway does. Returns the tasks that it starts."""
        before = asyncio.all_tasks()
        self._connection.parsers["INTERACTION_CREATE"](event)
        return asyncio.all_tasks() - before


async def log_in(discord_, store, environment):
    async_context.set(AsyncWebhookAdapter())  # As in a new process, it holds no lock of the last one's.
    store.peers = NoPeers()
    with (
        patch("bot.store.sqlite.engine.SqliteEngine.for_bot", lambda *_, **__: store),
        patch("bot.discord_ui.client.Gateway", lambda _: FakeGateway(discord_)),
    ):
        bot = SimulatedBot(Path(store.path), environment=environment)
    bot.http.connector = None
    with patch("aiohttp.ClientSession", lambda trace_configs, **_: FakeSession(discord_, *trace_configs)):
        await bot.login("token")
    bot.services.connectivity.set_gateway(up=True)
    return bot


def _json_of(data):
    """A request's JSON, which with a picture is the first part of a form."""
    return json.loads(data if isinstance(data, str) else data._fields[0][2]) if data else {}


async def _later(value):
    return value
