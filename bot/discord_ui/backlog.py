"""How long an interaction queued before we saw it.

Its id holds the time at which Discord made it. Our clock and Discord's may differ by anything, so the delay is
measured against the smallest difference seen since the last pause in the traffic, when nothing was queued.
"""

_PAUSE_SECONDS = 1.0
_DRIFT = 0.001  # How fast the two clocks may part.


class Backlog:
    def __init__(self) -> None:
        self._last = float("-inf")
        self._least = 0.0

    def lag(self, interaction_id: int, now: float) -> float:
        difference, quiet = now - (interaction_id >> 22) / 1000, now - self._last
        self._least = min(self._least + quiet * _DRIFT, difference) if 0 <= quiet < _PAUSE_SECONDS else difference
        self._last = now
        return difference - self._least
