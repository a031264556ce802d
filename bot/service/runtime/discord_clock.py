"""Discord's time, kept as an offset from the event loop's steady clock. The host's own is only a first guess.

The `Date` on each of Discord's answers bounds the offset to a second, and each interaction's id from below.
"""

import asyncio
import logging
from collections.abc import Callable

log = logging.getLogger(__name__)

JUMP_SECONDS = 1.5
WRONG_SECONDS = 5


def ticks() -> float:
    return asyncio.get_running_loop().time()


class DiscordClock:
    """The time by Discord's clock. `on_jump` is called when it turns out to be wrong, as after a machine has slept."""

    def __init__(self, host_time: Callable[[], float], on_jump: Callable[[], None]) -> None:
        self._host_time, self._on_jump = host_time, on_jump
        self._least = self._most = self._latest = 0.0
        self._has_guessed = self._has_learned = False

    def now(self) -> float:
        """It never runs backwards, but for a jump."""
        self._guess()
        self._latest = max(self._latest, ticks() + self._least)
        return self._latest

    def age_of(self, created: float) -> float:
        self._guess()
        return ticks() + (self._least + self._most) / 2 - created

    def learn_from_date(self, date: float, sent_ticks: float) -> None:
        least, most = date - ticks(), date + 1 - sent_ticks
        if self._has_learned and least < self._most + JUMP_SECONDS and most > self._least - JUMP_SECONDS:
            self._least = min(max(self._least, least), most)
            self._most = max(min(self._most, most), self._least)
        else:
            self._set(least, most)

    def learn_from_id(self, created: float) -> None:
        if self.age_of(created) < -JUMP_SECONDS:
            self._set(created - ticks(), created - ticks())
        else:
            self._least = max(self._least, created - ticks())
            self._most = max(self._most, self._least)

    def _guess(self) -> None:
        if not self._has_guessed:
            self._has_guessed = True
            self._least = self._most = self._host_time() - ticks()

    def _set(self, least: float, most: float) -> None:
        host = self._host_time() - ticks()
        # A host that agrees with Discord is taken at its word, since it knows the fraction of a second.
        self._least, self._most = (host, host) if least <= host <= most else (least, most)
        self._latest, self._has_guessed, self._has_learned = 0.0, True, True
        if warning := wrong_clock_warning(host - self._least):
            log.warning("%s", warning)
        self._on_jump()


def wrong_clock_warning(seconds_ahead: float) -> str | None:
    if abs(seconds_ahead) < WRONG_SECONDS:
        return None
    side = "ahead of" if seconds_ahead > 0 else "behind"
    return (
        f"This machine's clock is {abs(seconds_ahead):,.0f} seconds {side} Discord's. The bot goes by Discord's, "
        "but turn on automatic time here."
    )
