"""Making a request through discord.py with a time limit, and without upsetting its handling of rate limits.

discord.py sleeps inside a request in two cases: after a 429, and after a success that used up a rate limit. It holds a
lock meanwhile, and cancelling the sleep would leave that locked for ever. So each request runs as a task of its own,
which is cancelled only while it waits for the network. `http_trace` tells it what Discord has answered.
"""

import asyncio
from collections.abc import Awaitable
from contextvars import ContextVar
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, TypeVar, cast

from bot.discord_ui import deadlines
from bot.discord_ui.delivery.background import BackgroundTasks

T = TypeVar("T")


class TryLater(Exception):
    """Discord did not take a request that was made `in_one_try`, and asks for a wait of so many seconds."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


@dataclass(slots=True)
class Request:
    """One call to discord.py, which may try several times."""

    outcome: asyncio.Future[Any]
    needs_result: bool
    is_sleeping: bool = False
    is_abandoned: bool = False  # It must not be tried again, since a newer edit may have been sent.
    may_retry: bool = True

    def note_answer(self, status: int, retry_seconds: float) -> None:
        accepted = HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES
        self.is_sleeping = accepted or status == HTTPStatus.TOO_MANY_REQUESTS
        if accepted and not self.needs_result and not self.outcome.done():
            self.outcome.set_result(None)
        may_pass = status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR
        if may_pass and not self.may_retry and not self.outcome.done():
            self.is_abandoned = True
            self.outcome.set_exception(TryLater(retry_seconds))


current_request: ContextVar[Request | None] = ContextVar("current_request", default=None)
_running = BackgroundTasks()


async def result_of(call: Awaitable[T]) -> T:
    """What a call to discord.py returns. Raises TimeoutError if that takes too long."""
    return cast(T, await _run(call, needs_result=True))


async def until_accepted(call: Awaitable[object]) -> None:
    """The same for a call whose result is not needed. It returns as soon as Discord has said yes."""
    await _run(call, needs_result=False)


async def in_one_try(call: Awaitable[T]) -> T:
    """Wraps a call for `result_of`, which then raises TryLater where discord.py would sleep and try again."""
    if request := current_request.get():
        request.may_retry = False
    return await call


async def _run(call: Awaitable[object], *, needs_result: bool) -> object:
    request = Request(asyncio.get_running_loop().create_future(), needs_result)
    task = _running.start(_carry_out(call, request))
    try:
        async with asyncio.timeout(deadlines.REQUEST_SECONDS):
            return await request.outcome
    except (TimeoutError, asyncio.CancelledError):
        request.is_abandoned = True
        if not request.is_sleeping:
            task.cancel()
        raise


async def _carry_out(call: Awaitable[object], request: Request) -> None:
    current_request.set(request)
    try:
        result = await call
    except Exception as error:
        if not request.outcome.done():
            request.outcome.set_exception(error)
    else:
        if not request.outcome.done():
            request.outcome.set_result(result)
