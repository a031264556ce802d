"""The demo: the real bot, on a scratch database, in simcord's browser preview."""

import asyncio
import os
import sys
import tempfile
import threading
import time
import webbrowser
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import discord
import simcord

from bot.cli.config import ConfigError
from bot.cli.hosting import stop_signal
from bot.discord_ui.client import BlackjackBot, discord_time
from bot.service.runtime.runner import World

PLAYERS = ("Ann", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gia")
_WELCOME = (
    "Type **/blackjack start** below, or press the buttons on Ann's hand. "
    "Change **Viewing as** to be someone else, and share a **/blackjack table**. Ann can use **/blackjack-admin**."
)


async def show(port: int | None, open_browser: bool) -> None:
    stop = stop_signal()
    async with AsyncExitStack() as stack:
        # simcord makes a press wait for any timer that is nearly due, so keep those few, and its patience short.
        world = World(discord_time, grading_delay_seconds=86_400)
        bot = BlackjackBot(Path(stack.enter_context(tempfile.TemporaryDirectory())) / "demo.db", world=world)
        env = await stack.enter_async_context(simcord.run(bot, shard_count=1, check_errors=False, settle_timeout=2.5))
        stack.push_async_callback(bot.close)
        guild = env.create_guild("Demo")
        await env.settle()
        await bot.guilds[0].me.edit(nick="Blackjack")
        channel = guild.create_text_channel("casino")
        manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
        viewers = [guild.add_member(env.create_user(name), roles=[manager] * (name == PLAYERS[0])) for name in PLAYERS]
        await viewers[1].send(channel, _WELCOME)
        await viewers[0].slash(channel, "blackjack start")
        try:
            preview = await stack.enter_async_context(
                env.preview(channel, viewers=viewers, layout="channel", port=port)
            )
        except (OSError, simcord.SetupError) as error:
            raise ConfigError(f"Cannot serve the demo ({error}). Try another --port.") from None
        print(f"The demo is at {preview.url}\nPress Ctrl-C to stop.", flush=True)
        # With no display, a text browser would take over the terminal.
        if open_browser and (sys.platform != "linux" or any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))):
            threading.Thread(target=webbrowser.open, args=(preview.url,), daemon=True).start()
        tasks = [asyncio.create_task(each) for each in (stop.wait(), preview.wait_closed(), _keep_time(env, preview))]
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def _keep_time(env: simcord.Env, preview: simcord.Preview) -> None:
    """simcord's clock stands still, and its page shows only its own actions. Move the one, and refresh the other."""
    began, simulated_start, seen = time.perf_counter(), env.now(), 0
    while True:
        await asyncio.sleep(1)
        with suppress(simcord.SetupError, TimeoutError):  # A press is being handled; the next pass catches up.
            await env.advance_time(max(0, time.perf_counter() - began - (env.now() - simulated_start).total_seconds()))
            preview.capture_time = env.now()  # What the page counts deadlines from.
            requests = env.http_requests
            if any(request.method in ("PATCH", "DELETE") for request in requests[seen:]):
                await preview.refresh()
            seen = len(requests)
