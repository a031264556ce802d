"""Spacing out the requests that use the bot's own token, with live turns first."""

import asyncio
from dataclasses import dataclass

REQUESTS_A_SECOND = 20
CHANNEL_GAP_SECONDS = 1.0


@dataclass(slots=True, eq=False)
class _Waiter:
    """A request that is waiting for its turn."""

    channel: int | None
    turn: asyncio.Future[None]


class Pacer:
    """A queue that keeps requests under Discord's rate limits.

    The overall limit is for the whole bot, so this process uses only its `share`.
    """

    def __init__(self, *, limited: bool = True, share: float = 1) -> None:
        self._limited, self._gap_seconds = limited, 1 / (REQUESTS_A_SECOND * share)
        self._urgent: list[_Waiter] = []
        self._routine: list[_Waiter] = []
        self._next_request = 0.0
        self._next_in_channel: dict[int | None, float] = {}
        self._timer: asyncio.TimerHandle | None = None

    async def wait(self, channel: int | None, *, urgent: bool) -> None:
        """Edits have a limit in each channel as well. For other requests, give no channel."""
        if not self._limited:
            return
        waiter = _Waiter(channel, asyncio.get_running_loop().create_future())
        queue = self._urgent if urgent else self._routine
        queue.append(waiter)
        if urgent or self._timer is None or channel not in self._next_in_channel:
            self._release()
        try:
            await waiter.turn
        finally:
            if waiter.turn.cancelled():
                queue.remove(waiter)

    def _release(self) -> None:
        loop = asyncio.get_running_loop()
        now = loop.time() + 0.001  # A timer can fire a hair early.
        if self._timer:
            self._timer.cancel()
            self._timer = None
        self._next_in_channel = {each: moment for each, moment in self._next_in_channel.items() if moment > now}
        if now >= self._next_request and (waiter := self._take_ready()):
            self._next_request = now + self._gap_seconds
            if waiter.channel is not None:
                self._next_in_channel[waiter.channel] = now + CHANNEL_GAP_SECONDS
            waiter.turn.set_result(None)
        if self._urgent or self._routine:
            moment = (
                self._next_request if self._next_request > now else min(self._next_in_channel.values(), default=now)
            )
            self._timer = loop.call_later(moment - now + 0.001, self._release)

    def _take_ready(self) -> _Waiter | None:
        for queue in (self._urgent, self._routine):
            for waiter in queue:
                if waiter.channel not in self._next_in_channel and not waiter.turn.cancelled():
                    queue.remove(waiter)
                    return waiter
        return None
