"""The life of the bot's process: checks before it starts, its log, and a clean stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import aiohttp
import discord

from bot.cli.config import PORTAL, Config, ConfigError
from bot.core import InputError
from bot.discord_ui.client import BlackjackBot, CommandClient, invite_link
from bot.discord_ui.outgoing import describe
from bot.present.pictures import warm_up
from bot.store.sqlite import files

log = logging.getLogger(__name__)

_CLOSE_SECONDS = 4.5
_AUTHENTICATION_FAILED = 4004


class _HidingToken(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname} {message}", "%Y-%m-%d %H:%M:%S", "{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def start_logging(level: str, token: str) -> None:
    """The level applies to our own messages alone: the libraries' debug output holds tokens and secrets."""
    handler = logging.StreamHandler()
    handler.setFormatter(_HidingToken(token))
    logging.basicConfig(level=max(logging.WARNING, logging.getLevelNamesMapping()[level]), handlers=[handler])
    logging.getLogger("bot").setLevel(level)


def check_database(path: Path) -> None:
    """Find what is wrong before using up a login, and without changing anything."""
    files.stored_version(path)
    files.check_writable(path)
    files.check_unclaimed(path)


def stop_signal() -> asyncio.Event:
    """Set by Ctrl-C or SIGTERM."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows.
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


@contextmanager
def explained_login(client: CommandClient, test_guild: int | None) -> Iterator[None]:
    wrong_token = ConfigError(
        f"Discord refused DISCORD_TOKEN. At {PORTAL}, open your app's Bot page, "
        "press Reset Token and paste the new one."
    )
    try:
        yield
    except discord.LoginFailure:
        raise wrong_token from None
    except (
        discord.HTTPException,
        discord.ConnectionClosed,
        discord.GatewayNotFound,
        aiohttp.ClientError,
        OSError,
    ) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED:
            raise wrong_token from None
        if test_guild and isinstance(error, discord.Forbidden | discord.NotFound):
            link = invite_link(client.application_id)
            raise ConfigError(
                f"The bot is not in server {test_guild}. Fix BLACKJACK_TEST_GUILD, or invite it: {link}"
            ) from None
        raise InputError(f"Cannot reach Discord ({describe(error)}). Check the network, and try again.") from None


def tune_interpreter() -> None:
    """docs/performance.md has the reason for each."""
    warm_up()
    gc.freeze()
    gc.set_threshold(5_000, 5, 20)
    sys.setswitchinterval(0.001)


async def host(settings: Config) -> int:
    stop = stop_signal()
    bot = BlackjackBot(settings.database, test_guild=settings.test_guild)
    tune_interpreter()
    running, stopping = asyncio.create_task(bot.start(settings.token)), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            with explained_login(bot, settings.test_guild):
                running.result()
        else:
            log.info("Stopping.")
            if not bot.is_set_up:
                running.cancel()
                await asyncio.wait([running])
    finally:
        with suppress(TimeoutError):
            await asyncio.wait_for(bot.close(), _CLOSE_SECONDS)
    return 0
