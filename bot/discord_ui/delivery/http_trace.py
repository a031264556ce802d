"""Watching discord.py's HTTP requests, through aiohttp's tracing.

Discord's answers tell its time, show that it can be reached, and say when to keep quiet.
"""

import asyncio
import logging
import math
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import lru_cache
from http import HTTPStatus
from types import SimpleNamespace

import aiohttp

from bot.discord_ui.delivery.requests import current_request

log = logging.getLogger(__name__)
_UNSTATED_BAN_SECONDS = 60
_LONGEST_WAIT_SECONDS = 86_400


class HeldBack(aiohttp.ClientError):
    """A request was not sent, because Discord has told us to wait, or because nobody wants it any more."""


class HttpTrace:
    """Watches each HTTP request for Discord's time, signs of life and rate limits.

    Give `config` to the client. Both listeners are told when the request was sent, on the event loop's clock.
    """

    def __init__(self, on_date: Callable[[float, float], None], on_success: Callable[[float], None]) -> None:
        self._on_date, self._on_success = on_date, on_success
        self._banned_until = -math.inf
        self._limited_until: dict[str, float] = {}  # By path.
        self.config = aiohttp.TraceConfig()
        self.config.on_request_start.append(self._before_request)
        self.config.on_request_end.append(self._after_request)

    @property
    def is_banned(self) -> bool:
        """Whether Discord has blocked this machine's address, so that nothing can be answered."""
        return asyncio.get_running_loop().time() < self._banned_until

    async def _before_request(
        self, _session: object, notes: SimpleNamespace, params: aiohttp.TraceRequestStartParams
    ) -> None:
        notes.sent = now = asyncio.get_running_loop().time()
        if request := current_request.get():
            request.is_sleeping = False
            if request.is_abandoned:
                raise HeldBack
        is_limited = self._limited_until and now < self._limited_until.get(params.url.path, now)
        if is_limited or (self.is_banned and params.url.path.startswith("/api/")):
            raise HeldBack

    async def _after_request(
        self, _session: object, notes: SimpleNamespace, params: aiohttp.TraceRequestEndParams
    ) -> None:
        response = params.response
        if (date := _seconds_of(response.headers.get("Date", ""))) is not None:
            self._on_date(date, notes.sent)
        if response.status == HTTPStatus.TOO_MANY_REQUESTS:
            self._note_rate_limit(params.url.path, response)
        elif HTTPStatus.OK <= response.status < HTTPStatus.MULTIPLE_CHOICES:
            self._on_success(notes.sent)
        if request := current_request.get():
            request.note_answer(response.status, _retry_seconds(response) or 0)

    def _note_rate_limit(self, path: str, response: aiohttp.ClientResponse) -> None:
        now, seconds = asyncio.get_running_loop().time(), _retry_seconds(response)
        if "Via" in response.headers:
            # discord.py logs this, and tries again at the exact time. The header is that time rounded up.
            self._limited_until = {each: until for each, until in self._limited_until.items() if until > now}
            self._limited_until[path] = now + (seconds or 0) - 1
        elif not self.is_banned:  # It came from Cloudflare, in front of Discord.
            seconds = _UNSTATED_BAN_SECONDS if seconds is None else seconds
            self._banned_until = now + seconds
            log.warning("Discord has blocked this address (HTTP 429). Play and clocks stop for %d seconds.", seconds)


def _retry_seconds(response: aiohttp.ClientResponse) -> int | None:
    header = response.headers.get("Retry-After", "")
    return min(int(header), _LONGEST_WAIT_SECONDS) if header.isdecimal() else None


@lru_cache(maxsize=4)
def _seconds_of(date: str) -> float | None:
    with suppress(ValueError):
        return parsedate_to_datetime(date).timestamp()
    return None
