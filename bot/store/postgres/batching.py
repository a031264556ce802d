"""Sending a write that nobody waits for together with the next statement. It halves a press's round trips."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from bot.store import Rows
from bot.store.postgres.connection import Connection, Deferred


class Batching:
    """A `Db` inside a transaction. A write's error is raised by a later statement, or by the commit."""

    def __init__(self, db: Connection) -> None:
        self._db = db

    def execute(self, sql: str, values: Any = (), /) -> Rows:
        if _gives_no_rows(sql):
            return _NoRows(self._db, self._db.defer(sql, values))
        return self._db.execute(sql, values)


@lru_cache(maxsize=1024)
def _gives_no_rows(sql: str) -> bool:
    return re.match(r"\s*(INSERT|UPDATE|DELETE)\b", sql) is not None and "RETURNING" not in sql.upper()


class _NoRows:
    def __init__(self, db: Connection, statement: Deferred) -> None:
        self._db, self._statement = db, statement

    @property
    def rowcount(self) -> int:
        return self._db.result_of(self._statement).rowcount

    def fetchone(self) -> None:
        return None

    def fetchall(self) -> list[Any]:
        return []

    def __iter__(self) -> Iterator[Any]:
        return iter(())
