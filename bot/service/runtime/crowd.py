"""The one measure of whether the bot is falling behind."""

import asyncio
import math
from typing import Any

from bot.service.runtime.discord_clock import ticks

CROWD = 20
_LINGER_SECONDS = 1


class Crowd:
    """The interactions that are waiting for our own work, as opposed to Discord's.

    While there are many, pictures may be dropped, requests may be refused as busy, and grading is put off.
    """

    def __init__(self) -> None:
        self._waiting: set[asyncio.Task[Any]] = set()
        self._last_crowded = -math.inf

    @property
    def is_large(self) -> bool:
        now = ticks()
        if len(self._waiting) >= CROWD:
            self._last_crowded = now
        return now - self._last_crowded < _LINGER_SECONDS

    def enter(self, task: asyncio.Task[Any]) -> None:
        self._waiting.add(task)

    def leave(self, task: asyncio.Task[Any]) -> None:
        self._waiting.discard(task)
