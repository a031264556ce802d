"""Copies a SQLite database into an empty PostgreSQL one. Whatever interrupts it leaves the target empty."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.store import Db, StoreUnusable
from bot.store.postgres import claims, offline, schema
from bot.store.postgres.connection import Connection
from bot.store.postgres.statements import storable
from bot.store.postgres.streaming import Streaming
from bot.store.postgres.url import PostgresUrl
from bot.store.shards import ALL_SHARDS

_ROWS_A_REPORT = 1_000


class Transfer:
    """A transfer that is under way. `copy` reads what has been copied, which nobody else can see yet."""

    def __init__(self, source: Db, target: Connection) -> None:
        self._source, self._target = source, target
        self.place, self.copy = target.place, Streaming(target)
        # Each comes after those that it refers to.
        self._tables = [table for table in schema.tables(target) if table != "installation"]

    def count_rows(self) -> int:
        return sum(self._source.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in self._tables)

    def copy_rows(self, progress: Callable[[int], object]) -> None:
        for table in self._tables:
            # Balances and totals are copied too, so the triggers must not add them up again.
            self._target.run(f"ALTER TABLE {table} DISABLE TRIGGER USER")
            self._copy_table(table, progress)
            self._target.run(f"ALTER TABLE {table} ENABLE TRIGGER USER; ANALYZE {table}")

    def _copy_table(self, table: str, progress: Callable[[int], object]) -> None:
        columns = schema.columns(self._target, table)
        names = ", ".join(f'"{column.name}"' for column in columns)
        binary = [column.is_binary for column in columns]
        copied = 0
        with self._target.psycopg.cursor().copy(f"COPY {table} ({names}) FROM STDIN".encode()) as copy:
            for copied, row in enumerate(self._source.execute(f"SELECT {names} FROM {table}"), 1):
                copy.write_row(list(map(_converted, row, binary)))
                if copied % _ROWS_A_REPORT == 0:
                    progress(_ROWS_A_REPORT)
        progress(copied % _ROWS_A_REPORT)
        schema.continue_numbering(self._target, table)


@contextmanager
def transferring(source: Db, url: PostgresUrl) -> Iterator[Transfer]:
    """Commits if the block raises nothing."""
    with offline.connected(url) as target:
        target.run("BEGIN")
        _check_empty(target)
        claims.take(target, ALL_SHARDS)
        _check_empty(target)  # Another transfer may have finished while this one waited.
        schema.migrate(target, 0)
        schema.keep_private(target)
        yield Transfer(source, target)
        target.commit()


def _check_empty(target: Connection) -> None:
    if schema.tables(target):
        raise StoreUnusable(f"{target.place} is not empty, and a transfer never overwrites. Make one with `createdb`.")


def _converted(value: object, is_binary: bool) -> object:
    if not isinstance(value, str):
        return value
    return value.encode() if is_binary else storable(value)
