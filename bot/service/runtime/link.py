"""Whether Discord can be reached. A link can go silent without closing, so only a recent answer is evidence."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress

log = logging.getLogger(__name__)

BRIEF_SECONDS = 3.0
_PROBE_SECONDS = 2.5
_PROBE_GAP_SECONDS = 0.25
_SLOW_SECONDS = 1.0


class Link:
    """`probe` makes some request. `on_back` is called when an outage ends, and is told whether it was brief."""

    def __init__(self, probe: Callable[[], Awaitable[None]], on_back: Callable[[bool], None]) -> None:
        self._probe, self._on_back = probe, on_back
        self.gateway_up = False
        self._down_since: float | None = -math.inf
        self._last_answered = self._last_probed = -math.inf  # When each of those requests was sent.
        self._probing: asyncio.Task[None] | None = None
        self._hiccup_ended, self._was_slow = -math.inf, False

    @property
    def grace_seconds(self) -> float:
        """How long clocks should still hold back after a brief outage, so that a lost press can be repeated."""
        return max(self._hiccup_ended + BRIEF_SECONDS - asyncio.get_running_loop().time(), 0)

    @property
    def retry_seconds(self) -> float:
        """How long to leave a link that has failed."""
        down_for = 0 if self._down_since is None else asyncio.get_running_loop().time() - self._down_since
        return min(max(down_for / 4, 0.5), 5)

    def answered(self, sent: float) -> None:
        """Discord has answered a request that was sent at this time on the loop's clock."""
        self._last_answered = max(self._last_answered, sent)
        if self.gateway_up and self._down_since is not None:
            outage, self._down_since = asyncio.get_running_loop().time() - self._down_since, None
            if BRIEF_SECONDS < outage < math.inf:
                log.info("Discord could not be reached for %.0f seconds. Every clock starts again.", outage)
            if outage <= BRIEF_SECONDS:
                self._hiccup_ended = asyncio.get_running_loop().time()
            self._on_back(outage <= BRIEF_SECONDS)

    def set_gateway(self, *, up: bool) -> None:
        self.gateway_up, now = up, asyncio.get_running_loop().time()
        if up:
            self.answered(self._last_answered)
        elif self._down_since is None:
            self._down_since = now

    async def confirm(self, sent_after: float) -> bool:
        """Whether Discord answers a request that is sent after this time. Callers share one."""
        while self._last_answered < sent_after:
            self._probing = self._probing or asyncio.create_task(self._send_probe())
            await asyncio.shield(self._probing)
            if self._last_probed >= sent_after:
                break
        return self._last_answered >= sent_after

    def close(self) -> None:
        if self._probing:
            self._probing.cancel()

    async def _send_probe(self) -> None:
        clock = asyncio.get_running_loop().time
        try:
            if (wait := self._last_probed + _PROBE_GAP_SECONDS - clock()) > 0:
                await asyncio.sleep(wait)
            sent = self._last_probed = clock()
            with suppress(TimeoutError):
                async with asyncio.timeout(_PROBE_SECONDS):
                    await self._probe()
            if self._last_answered < sent and self._down_since is None:
                self._down_since = sent
            slow = clock() - sent > _SLOW_SECONDS
            if slow and not self._was_slow:  # A link that is always slow must not stop the clocks.
                self._hiccup_ended = clock()
            self._was_slow = slow
        finally:
            self._probing = None
