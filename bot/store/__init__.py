"""The store: the only SQL in the project. Each query is a plain function that takes a `Db`.

Outside `sqlite/` and `postgres/`, keep to SQL that both take: quote "user", name a conflict's columns and a
subquery, and give flags as 0 or 1. PostgreSQL rounds in a CAST, and sorts NULL last.
"""

import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

T = TypeVar("T")

# Past either of these, work is refused with StoreBusy.
MOST_WAIT_SECONDS = 1.0  # With the wait for a lock, this keeps an answer inside Discord's three seconds.
MOST_QUEUED = 400


class Rows(Protocol):
    """The result of a statement, as a cursor of either engine gives it."""

    @property
    def rowcount(self) -> int: ...

    def fetchone(self) -> Any: ...

    def fetchall(self) -> list[Any]: ...

    def __iter__(self) -> Iterator[Any]: ...


class Db(Protocol):
    """A connection inside a transaction."""

    def execute(self, sql: str, values: Any = ..., /) -> Rows: ...


class Lock(NamedTuple):
    """The server, or else the user, that a write has to itself between its checks and its changes.

    A user's lock covers their direct messages, and with `everywhere` each server in which they are known.
    A chat that the bot is not in has a lock too, since two users can share a duel there.
    With neither a server nor a user, the write makes no check that another could spoil.
    """

    guild: int = 0
    user: int = 0
    everywhere: bool = False
    chat: int = 0

    @staticmethod
    def of(guild: int, user: int | None, channel: int = 0) -> "Lock":
        """A chat that the bot is not in has a negative number for its `channel`."""
        return Lock(guild=guild) if guild else Lock(user=user or 0, chat=min(channel, 0))


class Queues(NamedTuple):
    """How many transactions are waiting or under way."""

    writes: int
    reads: int


class Store(Protocol):
    """A database as the service uses it: it runs a function as one transaction.

    A write that returns is on disk. One that raises changes nothing, unless it raises CommitUnknown. `work` may be run
    more than once, and only its last run counts.
    """

    has_one_writer: bool  # Then every write has every lock.

    async def write(self, work: Callable[[Db], T], lock: Lock, within_seconds: float | None = None) -> T:
        """Raises StoreBusy instead of committing later than `within_seconds` from now."""

    async def read(self, work: Callable[[Db], T]) -> T: ...

    async def scrub(self) -> bool:
        """Overwrite what lingers of deleted rows. False if that must be tried again later."""


class StoreUnavailable(Exception):
    """The disk is full, or the database is locked, unreadable or out of reach. A later try may work."""


class StoreBusy(StoreUnavailable):
    """Too much work is queued, so this was not done."""


class CommitUnknown(StoreUnavailable):
    """The link to the database broke during a commit, so the write may or may not have been made."""


class StoreUnusable(Exception):
    """The database cannot be used until the host mends something. The message is one line, and names the fix."""


class StoreDamaged(StoreUnusable):
    """The database is ours, but some of it is lost or wrong."""

    def __init__(self, database: Path | str, fault: str) -> None:
        # SQLite's reports run over lines, and quote the damaged bytes.
        self.fault = " ".join(fault.split()).rstrip(".")[:200]
        fix = " with `blackjack-bot restore FILE`" if isinstance(database, Path) else ""
        super().__init__(f"{database} is damaged ({self.fault}). Restore a backup{fix}.")


class DamagedRound(Exception):
    """A stored round that cannot be read, or does not replay."""

    def __init__(self, round_id: int, reason: str) -> None:
        super().__init__(round_id, reason)  # So that it can come back from a worker process.
        self.round_id, self.reason = round_id, reason

    def __str__(self) -> str:
        return f"Round {self.round_id}: {self.reason}"


def is_sqlite(db: Db) -> bool:
    """For the few queries that only one engine has, or needs."""
    return isinstance(db, sqlite3.Connection)


def is_damage(error: BaseException | None) -> bool:
    """Whether the stored bytes are at fault, so that trying again cannot help."""
    if isinstance(error, sqlite3.OperationalError):
        return str(error).startswith("Could not decode")
    return type(error) is sqlite3.DatabaseError
