"""The life of the bot's process: its log, waiting for Discord and PostgreSQL, and a clean stop."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from typing import TYPE_CHECKING

from bot.cli.config import Config
from bot.cli.login import Unreachable, explained_login, in_words
from bot.cli.login_budget import wait_for_spare_logins
from bot.discord_ui.client import BlackjackBot
from bot.present.art.warm_up import warm_up
from bot.store import CommitUnknown, StoreBusy, StoreUnusable, databases
from bot.store.postgres.errors import Disconnected, NotReady
from bot.store.postgres.url import PostgresUrl

if TYPE_CHECKING:
    from bot.cli.monitoring import Monitor

log = logging.getLogger(__name__)

_CLOSE_SECONDS = 4.5
FIRST_RETRY_SECONDS = 2
LONGEST_RETRY_SECONDS = 90  # Under Discord's 1,000 logins a day, even if every try counted as one.
LONGEST_DATABASE_RETRY_SECONDS = 10  # It is asked before Discord is, so these tries cost nothing.


class _HidingToken(logging.Formatter):
    """A log formatter that blanks out the bot's token."""

    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname} {message}", "%Y-%m-%d %H:%M:%S", "{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def start_logging(level: str, token: str) -> None:
    """Set up the log.

    The level applies to our own messages alone: the libraries' debug output holds tokens and secrets.
    """
    handler = logging.StreamHandler()
    handler.setFormatter(_HidingToken(token))
    logging.basicConfig(level=max(logging.WARNING, logging.getLevelNamesMapping()[level]), handlers=[handler])
    logging.getLogger("bot").setLevel(level)


def stop_signal() -> asyncio.Event:
    """An event that Ctrl-C or SIGTERM sets."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows.
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


def tune_interpreter() -> None:
    warm_up()
    # discord.py's interactions refer to themselves, and outlive the young collections while their hand is open. So
    # full collections must come often, or each press leaves 10 KB behind.
    gc.set_threshold(5_000, 1, 2)
    sys.setswitchinterval(0.001)  # The event loop and the database's thread wait this long for each other.


async def host(config: Config) -> int:
    stop = stop_signal()
    async with _monitor(config) as monitor:
        tune_interpreter()
        await run_until_stopped(config, stop, monitor)
    return 0


def _monitor(config: Config) -> "AbstractAsyncContextManager[Monitor | None]":
    if config.metrics is None:
        return nullcontext()
    from bot.cli.monitoring import Monitor

    return Monitor(config.metrics)


async def run_until_stopped(config: Config, stop: asyncio.Event, monitor: "Monitor | None" = None) -> None:
    """Run the bot, and try again until it has connected.

    Once it is connected, discord.py and the store mend their links by themselves. Before that, we must.
    """
    backoff = FIRST_RETRY_SECONDS
    while not stop.is_set():
        try:
            await _run_once(config, stop, monitor)
            return
        except Unreachable as error:
            seconds = max(backoff, error.wait_seconds)
            log.warning("%s Trying again in %s.", error, in_words(seconds))
        except NotReady as error:
            seconds = min(backoff, LONGEST_DATABASE_RETRY_SECONDS)
            log.warning("%s Trying again in %s.", error, in_words(seconds))
        await _pause(seconds, stop)
        backoff = min(backoff * 2, LONGEST_RETRY_SECONDS)
    log.info("Stopping.")


async def _pause(seconds: int, stop: asyncio.Event) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(stop.wait(), seconds)


async def _run_once(config: Config, stop: asyncio.Event, monitor: "Monitor | None") -> None:
    if isinstance(config.database, PostgresUrl):
        await asyncio.to_thread(databases.at(config.database).check_can_start, config.shards)
    # A closed client cannot start again.
    bot = BlackjackBot(
        config.database,
        shards=config.shards,
        test_guild=config.test_guild,
        meter=monitor,
        backups=config.backups,
        start_empty=config.start_empty,
    )
    if monitor:
        monitor.bot = bot
    running = asyncio.create_task(_start(bot, config))
    stopping = asyncio.create_task(stop.wait())
    replaced = asyncio.create_task(bot.services.runner.peers.replaced())
    try:
        await asyncio.wait((running, stopping, replaced), return_when=asyncio.FIRST_COMPLETED)
        if replaced.done():
            raise replaced.result()
        if running.done():
            with explained_login(bot, config.test_guild):
                running.result()
        else:
            log.info("Stopping.")
            if not bot.is_set_up:
                running.cancel()
                await asyncio.wait([running])
    finally:
        stopping.cancel()
        replaced.cancel()
        with suppress(TimeoutError):
            await asyncio.wait_for(bot.close(), _CLOSE_SECONDS)
        running.cancel()  # It may be waiting for a spare login.
        # A close that ran out of time has not reached the workers, and a stuck one would hold up the exit.
        bot.services.worker.close()
        bot.services.background_worker.close()


async def _start(bot: BlackjackBot, config: Config) -> None:
    """Log in and connect. Only the last step uses a gateway login."""
    try:
        await bot.login(config.token)
    except NotReady:
        raise
    except StoreUnusable as error:
        cause = error.__context__
        if isinstance(config.database, PostgresUrl) and isinstance(cause, Disconnected | CommitUnknown | StoreBusy):
            raise NotReady(f"PostgreSQL failed during the start ({str(cause) or 'it is busy'}).") from None
        raise
    gc.collect()
    gc.freeze()  # What the start has made is kept for good, so no later collection needs to look through it.
    await wait_for_spare_logins(bot)
    await bot.connect()
