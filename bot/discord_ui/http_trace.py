"""Listening to each of Discord's answers, for the time that it carries and as evidence that the link works."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import lru_cache
from types import SimpleNamespace
from typing import NamedTuple

import aiohttp


class AnswerListener(NamedTuple):
    """Both are also given when the request was sent, on the loop's clock."""

    on_date: Callable[[float, float], None]
    on_success: Callable[[float], None]

    def note(self, response: aiohttp.ClientResponse, sent: float) -> None:
        if (date := _seconds(response.headers.get("Date", ""))) is not None:
            self.on_date(date, sent)
        if 200 <= response.status < 300:
            self.on_success(sent)


def http_trace(listener: AnswerListener) -> aiohttp.TraceConfig:
    """For the requests that discord.py makes."""

    async def started(_session: object, request: SimpleNamespace, _params: object) -> None:
        request.sent = asyncio.get_running_loop().time()

    async def ended(_session: object, request: SimpleNamespace, params: aiohttp.TraceRequestEndParams) -> None:
        listener.note(params.response, request.sent)

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(started)
    trace.on_request_end.append(ended)
    return trace


@lru_cache(maxsize=4)
def _seconds(date: str) -> float | None:
    with suppress(ValueError):
        return parsedate_to_datetime(date).timestamp()
    return None
