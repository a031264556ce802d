"""How long an interaction queued before we saw it.

Its id holds the time at which Discord made it. Our clock and Discord's may differ by anything, so the delay is
measured against the smallest difference lately seen. It counts only while interactions arrive without a pause,
since after a pause nothing can have been queued.
"""

_PAUSE_SECONDS = 0.25
_WINDOW_SECONDS = 30


class Backlog:
    def __init__(self) -> None:
        self._last = self._window_began = float("-inf")
        self._least = self._least_before = 0.0

    def lag(self, interaction_id: int, now: float) -> float:
        difference = now - (interaction_id >> 22) / 1000
        if now - self._last > _PAUSE_SECONDS:
            self._least = self._least_before = difference
            self._window_began = now
        elif now - self._window_began > _WINDOW_SECONDS:
            self._least_before, self._least, self._window_began = self._least, difference, now
        self._last, self._least = now, min(self._least, difference)
        return difference - min(self._least, self._least_before)
