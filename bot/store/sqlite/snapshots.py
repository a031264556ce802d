"""Read-only views of a database file as of one instant, for the host's commands and for backups."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.store import Db, StoreUnusable
from bot.store.sqlite import failures, files, schema


@contextmanager
def snapshot(path: Path) -> Iterator[Db]:
    """One unchanging view of the database in today's format, whether or not the bot is running. Changes nothing."""
    files.existing_version(path)
    with failures.explained(path), reading(path) as db, in_current_format(db) as current:
        yield current


@contextmanager
def long_snapshot(path: Path) -> Iterator[Db]:
    """A snapshot that may be read for minutes. Beside a running bot it is a temporary copy, if there is room for one.

    An open read of the file itself keeps the bot's checkpoints out of it, so that the main file falls behind.
    """
    files.existing_version(path)
    with failures.explained(path), reading(path) as db, closing(_temporary_database()) as copy:
        is_copied = False
        if files.beside(path, "-wal").exists() and shutil.disk_usage(path).free > 3 * files.size_of(path):
            with suppress(sqlite3.OperationalError):  # The temporary folder is full, so the file itself is read.
                db.backup(copy)
                db.rollback()
                is_copied = True
        with in_current_format(copy if is_copied else db) as current:
            yield current


@contextmanager
def reading(path: Path, *, without_log: bool = False) -> Iterator[sqlite3.Connection]:
    """A read transaction, also where this user may not write."""
    # A reader has to make the log if there is none. Where it cannot, it reads the bare file, with no lock.
    unlocked = without_log or (files.in_read_only_folder(path) and not files.beside(path, "-wal").exists())
    modified = path.stat().st_mtime_ns
    with closing(files.connect_read_only(path, immutable=unlocked)) as db:
        db.execute("BEGIN")
        try:
            yield db
        finally:
            if unlocked and path.stat().st_mtime_ns != modified:
                raise StoreUnusable(f"{path} changed while it was read, so this result is void. Run the command again.")


@contextmanager
def in_current_format(db: sqlite3.Connection) -> Iterator[Db]:
    """The database itself or, if its format is older, an upgraded copy."""
    scripts = schema.migrations()
    if schema.version_of(db) == len(scripts):
        yield db
        return
    with closing(_temporary_database()) as copy:
        with failures.explained_copying(
            "a temporary copy", "Make room in the temporary folder, or set TMPDIR to another"
        ):
            db.backup(copy)
            db.rollback()  # Holds up no checkpoint of a running bot.
            copy.execute("PRAGMA foreign_keys = ON")  # As when the bot migrates.
            schema.migrate(copy, scripts)
        copy.execute("PRAGMA query_only = ON")
        yield copy


def _temporary_database() -> sqlite3.Connection:
    """With no name, SQLite makes a private temporary file, which goes even if this process is killed."""
    return sqlite3.connect("", isolation_level=None)
