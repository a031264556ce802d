"""The only SQL in the project. Query functions are plain functions that take a `Db`, on the database's thread.

Outside `sqlite/`, keep to SQL that PostgreSQL also takes: quote "user", name a conflict's columns, and give flags
as 0 or 1.
"""

import sqlite3
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Protocol, TypeVar

T = TypeVar("T")


class Rows(Protocol):
    @property
    def rowcount(self) -> int: ...

    def fetchone(self) -> Any: ...

    def fetchall(self) -> list[Any]: ...

    def __iter__(self) -> Iterator[Any]: ...


class Db(Protocol):
    """A connection inside a transaction."""

    def execute(self, sql: str, values: Any = ..., /) -> Rows: ...


class Lock(NamedTuple):
    """What a write must have to itself between its checks and its changes: a server, or else a user everywhere.

    With neither, it makes no check that another writer could spoil.
    """

    guild: int = 0
    user: int = 0

    @staticmethod
    def of(guild: int, user: int | None) -> "Lock":
        return Lock(guild=guild) if guild else Lock(user=user or 0)


class Store(Protocol):
    """All that the service needs of a database. A write that raises changes nothing; one that returns is on disk."""

    async def write(self, work: Callable[[Db], T], lock: Lock, within_seconds: float | None = None) -> T:
        """Raises StoreBusy instead of committing later than `within_seconds` from now."""

    async def read(self, work: Callable[[Db], T]) -> T: ...

    async def scrub(self) -> bool:
        """Overwrite what lingers of deleted rows. False if that must be tried again later."""


class StoreUnavailable(Exception):
    """The disk is full, or the file is locked or unreadable. Nothing was changed, and a later try may work."""


class StoreBusy(StoreUnavailable):
    """Too much work is queued, so this was not done."""


class StoreUnusable(Exception):
    """The file cannot serve as our database. The message is one line, and names the fix."""


class DamagedRound(Exception):
    """A stored round that cannot be read, or does not replay."""

    def __init__(self, round_id: int, reason: str) -> None:
        super().__init__(round_id, reason)  # So that it can come back from a worker process.
        self.round_id, self.reason = round_id, reason

    def __str__(self) -> str:
        return f"Round {self.round_id}: {self.reason}"


def is_damage(error: BaseException | None) -> bool:
    """Whether the stored bytes are at fault, so that trying again cannot help."""
    if isinstance(error, sqlite3.OperationalError):
        return str(error).startswith("Could not decode")
    return type(error) is sqlite3.DatabaseError
