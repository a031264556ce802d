"""One run of the bot, and the secrets that last only as long as it does.

A copy of the database cannot always be told from the original, and later play has revealed the secrets that follow
from it. So no unused secret is stored. Each is made from a stored salt and this run's key, which is only in memory.
"""

import hmac
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Run:
    """One run of the bot. It lasts from a start, or from getting a lost database back, until the next of either."""

    key: bytes = field(repr=False)
    began: float

    @property
    def id(self) -> int:
        """A number that tells this run from any other, and gives nothing of the key away."""
        return int.from_bytes(hmac.digest(self.key, b"id", "sha256")[:7])

    def secret(self, salt: bytes) -> bytes:
        """The secret for the next round of the player or the table with this salt."""
        return hmac.digest(self.key, salt, "sha256")
