"""Whether players can reach the bot. A connection can go silent without closing, so only recent evidence counts."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol

from bot.service.runtime.discord_clock import ticks

log = logging.getLogger(__name__)

BRIEF_SECONDS = 3.0  # An outage no longer than this restarts no clock.
_PROBE_SECONDS = 2.5
_PROBE_GAP_SECONDS = 0.25
_SLOW_SECONDS = 1.0


class Gateway(Protocol):
    """The connections on which presses arrive. Times are on the event loop's clock."""

    def last_frame(self) -> float:
        """When the quietest of them last received anything."""

    async def wait_for_frame(self, after: float) -> None:
        """Return once each has received something since that time."""


class Connectivity:
    """Our two ways to Discord: the gateway, which brings presses, and the HTTP API, which takes our answers.

    `probe` makes some request. `on_back` is called when an outage ends, and is told whether it was brief.
    """

    def __init__(self, probe: Callable[[], Awaitable[None]], gateway: Gateway, on_back: Callable[[bool], None]) -> None:
        self._probe, self._gateway, self._on_back = probe, gateway, on_back
        self.gateway_up = False  # Every shard is connected, as far as discord.py knows.
        self._gateway_is_silent = self._api_is_silent = False
        self._down_since: float | None = -math.inf
        self._last_answered = self._last_probed = -math.inf  # When each of those requests was sent.
        self._probing: asyncio.Task[None] | None = None
        self._hiccup_ended, self._was_slow = -math.inf, False

    @property
    def grace_seconds(self) -> float:
        """How long clocks should still hold back after a brief outage, so that a lost press can be repeated."""
        return max(self._hiccup_ended + BRIEF_SECONDS - ticks(), 0)

    @property
    def retry_seconds(self) -> float:
        """How long to wait before looking again at a connection that has failed."""
        down_for = 0 if self._down_since is None else ticks() - self._down_since
        return min(max(down_for / 4, 0.5), 5)

    def answered(self, sent: float) -> None:
        """Note that Discord has answered a request that was sent at this time."""
        self._last_answered, self._api_is_silent = max(self._last_answered, sent), False
        self._end_outage()

    def set_gateway(self, *, up: bool) -> None:
        """Note that discord.py has connected every shard, or lost one."""
        self.gateway_up = up
        if up:
            self._gateway_is_silent = self._api_is_silent = False
            self._end_outage()
        else:
            self._begin_outage(ticks())

    async def confirm(self, after: float) -> bool:
        """Whether, at some moment since that time, a press could have arrived and been answered."""
        return await self.confirm_api(after) and await self.confirm_gateway(after)

    async def confirm_api(self, sent_after: float) -> bool:
        """Whether Discord answers a request that is sent after this time. Callers share one."""
        while self._last_answered < sent_after:
            self._probing = self._probing or asyncio.create_task(self._send_probe())
            await asyncio.shield(self._probing)
            if self._last_probed >= sent_after:
                break
        return self._last_answered >= sent_after

    async def confirm_gateway(self, after: float) -> bool:
        """Whether every shard receives something after this time."""
        if not self.gateway_up:
            return False
        try:
            async with asyncio.timeout(_PROBE_SECONDS):
                await self._gateway.wait_for_frame(after)
        except TimeoutError:
            self._gateway_is_silent = True
            self._begin_outage(self._gateway.last_frame())
            return False
        self._gateway_is_silent = False
        self._end_outage()
        return True

    def close(self) -> None:
        if self._probing:
            self._probing.cancel()

    def _begin_outage(self, since: float) -> None:
        if self._down_since is None:
            self._down_since = since

    def _end_outage(self) -> None:
        if self._down_since is None or not self.gateway_up or self._gateway_is_silent or self._api_is_silent:
            return
        outage, self._down_since = ticks() - self._down_since, None
        if BRIEF_SECONDS < outage < math.inf:
            log.info("Discord could not be reached for %.0f seconds. Every clock starts again.", outage)
        if outage <= BRIEF_SECONDS:
            self._hiccup_ended = ticks()
        self._on_back(outage <= BRIEF_SECONDS)

    async def _send_probe(self) -> None:
        try:
            if (wait := self._last_probed + _PROBE_GAP_SECONDS - ticks()) > 0:
                await asyncio.sleep(wait)
            sent = self._last_probed = ticks()
            with suppress(TimeoutError):
                async with asyncio.timeout(_PROBE_SECONDS):
                    await self._probe()
            if self._last_answered < sent:
                self._api_is_silent = True
                self._begin_outage(sent)
            slow = ticks() - sent > _SLOW_SECONDS
            if slow and not self._was_slow:  # A connection that is always slow must not stop the clocks.
                self._hiccup_ended = ticks()
            self._was_slow = slow
        finally:
            self._probing = None
