"""Shards, by which Discord shares servers out among processes. Direct messages go to shard 0."""

from typing import NamedTuple


class Shards(NamedTuple):
    """The range of shards that one process runs: from `first` to `last` inclusive, out of `total`."""

    first: int
    last: int
    total: int

    def __str__(self) -> str:
        return f"{self.first}/{self.total}" if self.first == self.last else f"{self.first}-{self.last}/{self.total}"

    @property
    def ids(self) -> range:
        return range(self.first, self.last + 1)

    @property
    def share(self) -> float:
        return len(self.ids) / self.total

    @property
    def is_all(self) -> bool:
        return len(self.ids) == self.total

    def owns(self, guild: int, shard: int = 0) -> bool:
        """`shard` is for a game in none of the bot's servers, which stays with the process that Discord sent it to."""
        return self.first <= ((guild >> 22) + shard) % self.total <= self.last

    def condition(self, guild_column: str = "guild", shard_column: str = "0") -> str:
        """`owns`, in SQL."""
        if self.is_all:
            return "TRUE"
        return f"(({guild_column} >> 22) + {shard_column}) % {self.total} BETWEEN {self.first} AND {self.last}"

    def conflict_with(self, other: "Shards") -> str | None:
        """Why these cannot be run while another process runs those, with the fix."""
        if ALL_SHARDS in (self, other):
            return (
                "Another instance of the bot is already using this database. Stop it first. "
                "To run several at once, give each its own BLACKJACK_SHARDS."
            )
        if other.total != self.total:
            return (
                f"BLACKJACK_SHARDS is {self}, but another process runs {other}. Give them all the same total. "
                "To change it, stop them all first."
            )
        if other.first <= self.last and self.first <= other.last:
            return (
                f"BLACKJACK_SHARDS is {self}, but another process already runs {other}. "
                "Stop it first, or choose shards that do not overlap."
            )
        return None


# A process that has the database to itself, however many shards Discord gives it.
ALL_SHARDS = Shards(0, 0, 1)
