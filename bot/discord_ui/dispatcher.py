"""The one door for every interaction: admits it, runs its handler, and answers whatever goes wrong."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec

import discord

from bot.core import InputError
from bot.discord_ui.backlog import Backlog
from bot.discord_ui.message_sync import Painter
from bot.discord_ui.outgoing import DELIVERY_ERRORS, describe
from bot.discord_ui.reply import Reply
from bot.discord_ui.throttle import Throttle
from bot.service import sessions
from bot.service.runtime.runner import Casino, World
from bot.store import StoreBusy, StoreUnavailable
from bot.store.sqlite.connection import Store

log = logging.getLogger(__name__)

P = ParamSpec("P")

MOST_IN_FLIGHT = 1_000
CROWD = 20  # With fewer in flight, a late interaction was held up on its way here, and not by us.
BUSY_AFTER_SECONDS = 0.8
HOPELESS_AFTER_SECONDS = 2.2  # From here on, an answer would miss the deadline and delay those that need not.

BUSY = "The casino is very busy, so nothing was changed. Try again in a moment."
TOO_FAST = "You are pressing too fast, so nothing was changed. Slow down a little."
RESTARTING = "The bot is restarting, so nothing was changed. Try again in a moment; your time will not run out."
CANNOT_SAVE = "The bot cannot save right now, so nothing was changed. Your chips are safe. Try again in a moment."
NOT_SHOWN = (
    "Discord did not accept the update, but what you did is saved. Press again, or repeat the command, to see it."
)
UNEXPECTED = "Something went wrong on our side. Your chips are safe. `/blackjack start` brings back an open hand."
_UNANSWERABLE = (10062, 40060, 10015, 50027)  # The token is dead or spent.


class Desk:
    def __init__(self, client: discord.Client, store: Store, world: World) -> None:
        self.painter = Painter(client, world.now, self._forget_message)
        self.casino = Casino(store, world, self.painter.announce)
        self._throttle, self._backlog = Throttle(), Backlog()
        self._serving: set[asyncio.Task[Any]] = set()
        self._now = world.now
        self._closing = False

    async def serve(
        self,
        interaction: discord.Interaction[Any],
        handler: Callable[Concatenate[Reply, P], Awaitable[None]],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """A handler's slow answer is deferred in public, unless it is marked with `private`."""
        task, now = asyncio.current_task(), asyncio.get_running_loop().time()
        assert task is not None
        lag = self._backlog.lag(interaction.id, self._now())
        lag *= len(self._serving) >= CROWD
        if lag > HOPELESS_AFTER_SECONDS:
            return
        reply = Reply(interaction, self.casino, self.painter, lag, handler in _PRIVATE)
        self._serving.add(task)
        try:
            try:
                await self._admit(reply.caller.user, now, lag)
                await handler(reply, *args, **kwargs)
            except Exception as error:
                if apology := _apology(error):
                    await reply.note(apology)
        except (*DELIVERY_ERRORS, discord.InteractionResponded) as error:
            log.info("Could not answer interaction %d (%s).", interaction.id, describe(error))
        finally:
            reply.close()
            self._serving.discard(task)

    async def drain(self, seconds: float) -> None:
        """Turn newcomers away, and finish what is in flight."""
        self._closing = True
        self.casino.pause_clocks()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while tasks := self._serving | self.painter.tasks:
                    await asyncio.wait(tasks)
        for task in self._serving | self.painter.tasks:
            task.cancel()

    async def _admit(self, user: int, now: float, lag: float) -> None:
        if self._closing:
            raise InputError(RESTARTING)
        if (wait := self._throttle.wait(user, now)) is None:
            raise InputError(TOO_FAST)
        if lag > BUSY_AFTER_SECONDS or len(self._serving) > MOST_IN_FLIGHT:
            raise StoreBusy
        if wait:
            await asyncio.sleep(wait)

    async def _forget_message(self, session: int, message: int) -> None:
        with suppress(StoreUnavailable):
            await self.casino.write(sessions.lose_message, session, message)


_PRIVATE: set[object] = set()


def private(handler: Callable[P, Awaitable[None]]) -> Callable[P, Awaitable[None]]:
    """Marks a slash command's handler as one that answers privately."""
    _PRIVATE.add(handler)
    return handler


def _apology(error: Exception) -> str | None:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, StoreUnavailable):
        return BUSY if isinstance(error, StoreBusy) else CANNOT_SAVE
    if not isinstance(error, DELIVERY_ERRORS):
        log.error("An interaction failed.", exc_info=error)
        return UNEXPECTED
    if isinstance(error, discord.HTTPException) and error.code == 50035:
        log.error("Discord refused a message of ours: %s", error.text)
    else:
        log.info("An answer was lost (%s).", describe(error))
    return None if getattr(error, "code", None) in _UNANSWERABLE else NOT_SHOWN
