"""PostgreSQL as an `Engine`."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from bot.store import Db
from bot.store.postgres import offline, schema
from bot.store.postgres.backups import backup
from bot.store.postgres.connection import place_of
from bot.store.postgres.database import PostgresDatabase
from bot.store.postgres.url import PostgresUrl
from bot.store.shards import ALL_SHARDS, Shards


@dataclass(frozen=True)
class PostgresEngine:
    """The database at a URL."""

    url: PostgresUrl

    @property
    def full_name(self) -> str:
        return place_of(self.url)

    def for_bot(self, shards: Shards | None = None, *, simulated: bool = False) -> PostgresDatabase:
        return PostgresDatabase(self.url, shards or ALL_SHARDS)

    def check_can_start(self, shards: Shards | None) -> None:
        offline.check_can_start(self.url, shards or ALL_SHARDS)

    def is_empty(self) -> bool:
        with offline.connected(self.url) as db:
            return not schema.stored_version(db)

    def find_earlier_copy(self, backups: Path | None) -> Path | None:
        return None  # The server's backups cannot be seen from here.

    def snapshot(self) -> AbstractContextManager[Db]:
        return offline.snapshot(self.url)

    def offline_writer(self) -> AbstractContextManager[Db]:
        return offline.offline_writer(self.url)

    def backup(self, target: Path, find_fault: Callable[[Db], str | None]) -> str:
        return backup(self.url, target, find_fault)
