"""SQLite as an `Engine`."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from bot.store import Db
from bot.store.shards import Shards
from bot.store.sqlite import claims, connection, copies, daily_backups, files, snapshots
from bot.store.sqlite.database import SqliteDatabase


@dataclass(frozen=True)
class SqliteEngine:
    """The database in a file."""

    path: Path

    @property
    def full_name(self) -> str:
        return str(self.path.resolve())

    def for_bot(self, shards: Shards | None = None, *, simulated: bool = False) -> SqliteDatabase:
        return SqliteDatabase(self.path, timers=not simulated)

    def check_can_start(self, shards: Shards | None) -> None:
        files.check_place(self.path)
        files.stored_version(self.path)
        files.check_writable(self.path)
        claims.check_unclaimed(self.path)

    def is_empty(self) -> bool:
        return not files.stored_version(self.path)

    def find_earlier_copy(self, backups: Path | None) -> Path | None:
        folder = backups or daily_backups.default_backup_folder(self.path)
        return daily_backups.find_any_copy(self.path.resolve(), folder)

    def snapshot(self) -> AbstractContextManager[Db]:
        return snapshots.long_snapshot(self.path)

    def offline_writer(self) -> AbstractContextManager[Db]:
        return connection.offline_writer(self.path)

    def backup(self, target: Path, find_fault: Callable[[Db], str | None]) -> str:
        copies.backup(self.path, target, find_fault)
        return str(self.path)
