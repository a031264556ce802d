"""Reading the whole database in constant memory. On its own, libpq holds all of a query's rows at once."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bot.store import Rows
from bot.store.postgres.connection import Connection

ROWS_A_FETCH = 2_000
_CURSOR_NUMBERS = itertools.count()


class Streaming:
    """A `Db` for queries alone, inside a transaction. Each runs when its rows are asked for."""

    def __init__(self, db: Connection) -> None:
        self._db = db

    def execute(self, sql: str, values: Any = (), /) -> Rows:
        return _Query(self._db, sql, values)


@dataclass(frozen=True, slots=True)
class _Query:
    db: Connection
    sql: str
    values: Any
    rowcount: int = -1

    def fetchone(self) -> Any:
        return self.db.execute(self.sql, self.values).fetchone()

    def fetchall(self) -> list[Any]:
        return self.db.execute(self.sql, self.values).fetchall()

    def __iter__(self) -> Iterator[Any]:
        cursor = f"cursor_{next(_CURSOR_NUMBERS)}"
        self.db.execute_once(f"DECLARE {cursor} NO SCROLL CURSOR FOR {self.sql}", self.values)
        while rows := self.db.run(f"FETCH {ROWS_A_FETCH} FROM {cursor}").fetchall():
            yield from rows
        self.db.run(f"CLOSE {cursor}")
