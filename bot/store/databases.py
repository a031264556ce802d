"""Either engine, chosen by where the database is. PostgreSQL's driver is loaded only for a URL."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from bot.store import Db, Queues, Store, StoreUnusable
from bot.store.peers import Peers
from bot.store.postgres.url import PostgresUrl
from bot.store.shards import ALL_SHARDS, Shards
from bot.store.sqlite import claims, connection, copies, daily_backups, files

Location = Path | PostgresUrl


class Database(Store, Protocol):
    """The running bot's store. Open it with `async with`."""

    @property
    def peers(self) -> Peers: ...

    @property
    def queues(self) -> Queues: ...

    async def __aenter__(self) -> object: ...

    async def __aexit__(self, *_: object) -> None: ...


def for_bot(location: Location, shards: Shards | None = None, *, simulated: bool = False) -> Database:
    if isinstance(location, Path):
        return connection.Database(location, timers=not simulated)
    check_driver()
    from bot.store.postgres.database import PostgresDatabase

    return PostgresDatabase(location, shards or ALL_SHARDS)


def check_can_start(location: Location, shards: Shards | None) -> None:
    """Find what is wrong before using up a login, and without changing anything."""
    if isinstance(location, Path):
        files.check_place(location)
        files.stored_version(location)
        files.check_writable(location)
        claims.check_unclaimed(location)
        return
    check_driver()
    from bot.store.postgres import offline

    offline.check_can_start(location, shards or ALL_SHARDS)


def is_empty(location: Location) -> bool:
    """Whether the database is missing, or has no tables yet. Changes nothing."""
    if isinstance(location, Path):
        return not files.stored_version(location)
    check_driver()
    from bot.store.postgres import offline, schema

    with offline.connected(location) as db:
        return not schema.stored_version(db)


def find_earlier_copy(location: Location, backups: Path | None) -> Path | None:
    """A backup, or another file which shows that there has been a database here. PostgreSQL's cannot be seen."""
    if not isinstance(location, Path):
        return None
    return daily_backups.find_any_copy(location.resolve(), backups or daily_backups.default_backup_folder(location))


def full_name(location: Location) -> str:
    """The file's full path, or the server and the database, with no password."""
    if isinstance(location, Path):
        return str(location.resolve())
    check_driver()
    from bot.store.postgres.connection import place_of

    return place_of(location)


def snapshot(location: Location) -> AbstractContextManager[Db]:
    """One unchanging view of the database, whether or not the bot is running."""
    if isinstance(location, Path):
        return files.long_snapshot(location)
    check_driver()
    from bot.store.postgres import offline

    return offline.snapshot(location)


def offline_writer(location: Location) -> AbstractContextManager[Db]:
    """One transaction, for a host's command. The bot must be stopped."""
    if isinstance(location, Path):
        return connection.offline_writer(location)
    check_driver()
    from bot.store.postgres import offline

    return offline.offline_writer(location)


def backup(location: Location, target: Path, find_fault: Callable[[Db], str | None]) -> str:
    """Returns what to call the database. Raises StoreDamaged, and leaves no file, if a fault is found."""
    if isinstance(location, Path):
        copies.backup(location, target, find_fault)
        return str(location)
    check_driver()
    from bot.store.postgres import offline

    return offline.backup(location, target, find_fault)


def check_driver() -> None:
    try:
        import psycopg  # noqa: F401
    except ImportError:
        raise StoreUnusable(
            'PostgreSQL needs its extra. In the project\'s folder, run: .venv/bin/pip install -e ".[postgres]"'
        ) from None
