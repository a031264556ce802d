"""A `Db` that reads a whole database in constant memory. An ordinary cursor holds all of a query's rows at once."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bot.store import Rows
from bot.store.postgres.connection import Connection


class Streaming:
    """A `Db` for queries alone, inside a transaction. Each runs when its rows are asked for."""

    def __init__(self, db: Connection) -> None:
        self._db = db

    def execute(self, sql: str, values: Any = (), /) -> Rows:
        return _Query(self._db, sql, values)


@dataclass(frozen=True, slots=True)
class _Query:
    """A query that has not run yet. Looping over it streams its rows."""

    db: Connection
    sql: str
    values: Any
    rowcount: int = -1

    def fetchone(self) -> Any:
        return self.db.execute(self.sql, self.values).fetchone()

    def fetchall(self) -> list[Any]:
        return self.db.execute(self.sql, self.values).fetchall()

    def __iter__(self) -> Iterator[Any]:
        return self.db.stream(self.sql, self.values)
