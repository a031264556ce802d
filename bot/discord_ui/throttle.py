"""Slowing down one person who floods the bot, and nobody else."""

BURST = 60
PER_SECOND = 15
LONGEST_WAIT_SECONDS = 0.5


class Throttle:
    """A rate limit for each user: a burst goes through, further requests wait, and a flood is refused."""

    def __init__(self) -> None:
        self._caught_up: dict[int, float] = {}  # When each user's allowance is full again.
        self._swept = 0.0

    def wait(self, user: int, now: float) -> float | None:
        """How long this request must wait for its turn, or None if it is refused."""
        if now - self._swept > 60:
            self._caught_up = {each: moment for each, moment in self._caught_up.items() if moment > now}
            self._swept = now
        caught_up = max(self._caught_up.get(user, now), now) + 1 / PER_SECOND
        wait = caught_up - now - BURST / PER_SECOND
        if wait > LONGEST_WAIT_SECONDS:
            return None
        self._caught_up[user] = caught_up
        return max(wait, 0.0)
