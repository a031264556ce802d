"""The demo: the real bot, on a scratch database, in simcord's browser preview."""

import asyncio
import os
import sys
import tempfile
import threading
import webbrowser
from contextlib import AsyncExitStack
from enum import Enum, auto
from pathlib import Path

import discord
import simcord

from bot.cli.config import ConfigError
from bot.cli.demo_preview import LivePreview, hold_timers, speaking
from bot.cli.demo_week import Week, button_for
from bot.cli.hosting import stop_signal
from bot.discord_ui.client import BlackjackBot, host_time
from bot.service import languages
from bot.service.runtime.environment import simulated_environment
from bot.store.periods import DAY_SECONDS

PLAYERS = ("Ann", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gia")
_TOPIC = "Type /blackjack in the box below"  # It is always on screen, and fits a phone.
_WELCOME = (
    "Press the buttons on Ann's hand, or type **/blackjack** in the box below. "
    "Change **Viewing as** to be someone else, and share a **/blackjack table** or a **/blackjack duel**. "
    "Ann can use **/blackjack-admin**."
)
_PATIENCE_SECONDS = 30  # For the bot to finish with one press, on a very busy machine.


class Opening(Enum):
    """What the demo shows first."""

    HAND = auto()
    DUEL = auto()
    WEEK = auto()


_PROMPTS = {
    Opening.DUEL: "Your move, Ann! On my turn, change **Viewing as** to Ben.",
    Opening.WEEK: "What a week! Scroll up to see it.",
}


async def show(port: int | None, open_browser: bool, language: str, opening: Opening = Opening.HAND) -> None:
    """Serve the demo until it is stopped."""
    stop, locale = stop_signal(), _locale_for(language)
    while not await _serve(stop, locale, port, open_browser, opening):
        pass


async def _serve(stop: asyncio.Event, locale: str, port: int | None, open_browser: bool, opening: Opening) -> bool:
    """Run the demo. False if its first deal, a real one, left no move to choose: it then begins again, unseen."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        environment = simulated_environment(host_time, grading_delay_seconds=86_400)
        bot = BlackjackBot(folder / "demo.db", environment=environment)
        env = await stack.enter_async_context(simcord.run(bot, shard_count=1, check_errors=False))
        stack.push_async_callback(bot.close)
        stack.enter_context(speaking(locale))
        hold_timers(env)
        env.settle_timeout = _PATIENCE_SECONDS
        channel, players = await open_casino(env)
        if opening is Opening.WEEK:
            print("Playing a week, which takes a moment.", file=sys.stderr)
            await Week(env, channel, players).play()
        elif opening is Opening.DUEL:
            if not await begin_duel(players[0], players[1], channel):
                return False
        else:
            await players[1].send(channel, _WELCOME)
            if not await deal_first_hand(players[0], channel):
                return False
        prompt = await players[1].send(channel, _PROMPTS[opening]) if opening in _PROMPTS else None
        preview = env.preview(channel, viewers=players, layout="channel", locale=locale, port=port)
        live = LivePreview(env, preview)
        try:
            await stack.enter_async_context(preview)
        except (OSError, simcord.SetupError) as error:
            raise ConfigError(f"Cannot serve the demo ({error}). Try another --port.") from None
        if prompt:  # The page would open at the top of the last message, which may be tall.
            await preview.show(prompt)
        print(f"The demo is at {preview.url}\nPress Ctrl-C to stop.", flush=True)
        if opening is Opening.HAND:
            print("Add --duel to begin in a duel, or --week to see a week with its cup and game night.", flush=True)
        if open_browser and _has_display():
            threading.Thread(target=webbrowser.open, args=(preview.url,), daemon=True).start()
        tasks = [asyncio.create_task(each) for each in (stop.wait(), preview.wait_closed(), live.keep_time())]
        done, waiting = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in waiting:
            task.cancel()
        await asyncio.wait(tasks)
        for task in done:
            task.result()
    return True


def _locale_for(language: str) -> str:
    codes = [each.value for each in discord.Locale if languages.catalogue_for(each.value)]
    for code in codes:
        if language.lower() in (code.lower(), code.partition("-")[0]):
            return str(code)
    raise ConfigError(f"The bot does not speak that language. Give --language one of {', '.join(codes)}.")


async def open_casino(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    guild = env.create_guild("Demo")
    await env.settle()
    await env.bot.guilds[0].me.edit(nick="Blackjack")
    channel = guild.create_text_channel("casino", topic=_TOPIC)
    manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
    ann = guild.add_member(env.create_user(PLAYERS[0]), roles=[manager])
    others = [guild.add_member(env.create_user(name)) for name in PLAYERS[1:]]
    await env.advance_time(7 * DAY_SECONDS)  # An account that was made this week cannot enter the cup.
    hold_timers(env)  # Each step of the clock lets go of them, and a duel's first turn would run out at once.
    return channel, [ann, *others]


async def deal_first_hand(player: simcord.MemberActor, channel: simcord.ChannelHandle) -> bool:
    """Deal the hand that the demo opens on. Returns whether it waits for Hit or Stay."""
    hand = (await player.slash(channel, "blackjack start")).response
    assert hand
    return button_for(hand, "hit") is not None


async def begin_duel(player: simcord.MemberActor, rival: simcord.MemberActor, channel: simcord.ChannelHandle) -> bool:
    """Begin the duel that the demo opens on. Returns whether it waits for the `player` to hit or stay."""
    duel = (await player.slash(channel, "blackjack duel", player=rival)).response
    assert duel
    await rival.click(duel, custom_id=button_for(duel, "duel-accept"))
    return button_for(duel, "hit") is not None and player.name in (duel.embeds[0].title or "")


def _has_display() -> bool:
    """Whether a browser can open in a window. Without one, a text browser would take over the terminal."""
    return sys.platform != "linux" or any(os.getenv(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
