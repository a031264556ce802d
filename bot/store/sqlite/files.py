"""The database as a file: checking it, claiming it, reading it from outside, and copying it."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store import Db, StoreUnusable
from bot.store.sqlite import schema

_OLDEST_SQLITE = (3, 37)


def connect_read_only(path: Path, *, immutable: bool = False) -> Db:
    option = "immutable=1" if immutable else "mode=ro"
    return sqlite3.connect(f"{path.resolve().as_uri()}?{option}", uri=True, isolation_level=None, timeout=2)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure to use the file into one line with the fix."""
    try:
        yield
    except sqlite3.OperationalError as error:
        raise StoreUnusable(
            f"Cannot use {path}: {error}. Close other programs that have it open, and check free space and permissions."
        ) from None
    except sqlite3.DatabaseError as error:
        raise StoreUnusable(
            f"{path} is not a database, or is damaged ({error}). Point BLACKJACK_DB at another file, "
            "or restore a backup."
        ) from None


@contextmanager
def explained_access(path: Path) -> Iterator[None]:
    """The same, where the file is also opened directly."""
    try:
        with explained(path):
            yield
    except OSError as error:
        fix = "Allow this user to write there" if isinstance(error, PermissionError) else "Create its folder"
        raise StoreUnusable(f"Cannot write to {path} ({error.strerror}). {fix}, or choose another path.") from None


def stored_version(path: Path) -> int:
    """The file's format version, or 0 if it is yet to be made. Changes nothing."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StoreUnusable(f"SQLite {sqlite3.sqlite_version} is too old. Install a Python with SQLite 3.37 or later.")
    with explained_access(path):
        if not path.exists():
            return 0
        if path.is_dir():
            raise StoreUnusable(f"{path} is a folder. Point BLACKJACK_DB at a file, like {path / 'blackjack.db'}.")
        # With no log beside it the file is whole, and reading it as immutable leaves no log behind.
        with closing(connect_read_only(path, immutable=not _beside(path, "-wal").exists())) as db:
            version = schema.version_of(db)
            ours = db.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID
            empty = db.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0] == 0
    if version > len(schema.migrations()):
        raise StoreUnusable(f"{path} is from a newer release (format {version}). Upgrade the bot, or restore a backup.")
    if not ours and (version or not empty):
        raise StoreUnusable(f"{path} is another program's database. Point BLACKJACK_DB at another file.")
    return version


def check_writable(path: Path) -> None:
    with explained_access(path):
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
        if path.exists():
            path.open("r+b").close()


def claim(path: Path) -> Db:
    """Hold the database for this process, until the result is closed or the process dies.

    The lock is SQLite's own, on an empty file alongside, so it works alike on every system.
    """
    with explained(path):
        lock = sqlite3.connect(_beside(path, ".lock"), isolation_level=None, timeout=0)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error:
        lock.close()
        raise StoreUnusable(
            f"Another instance of the bot is already using {path}. Stop it first, or set another BLACKJACK_DB."
        ) from None
    return lock


def check_unclaimed(path: Path) -> None:
    if _beside(path, ".lock").exists():
        claim(path).close()


@contextmanager
def snapshot(path: Path) -> Iterator[Db]:
    """One unchanging view of the database, whether or not the bot is running."""
    version = _existing_version(path)
    if version < len(schema.migrations()):
        raise StoreUnusable(f"{path} is from an older release. Start the bot once, to upgrade it.")
    with explained(path), closing(connect_read_only(path)) as db:
        db.execute("BEGIN")
        yield db


def backup(path: Path, target: Path) -> None:
    """Copy the database, whole and as of one instant. The target appears only once it is complete."""
    _existing_version(path)
    partial = _beside(target, ".partial")
    with explained_access(target):
        try:
            partial.unlink(missing_ok=True)
            partial.touch(mode=0o600)
            with closing(connect_read_only(path)) as source, closing(sqlite3.connect(partial)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def _existing_version(path: Path) -> int:
    if not (version := stored_version(path)):
        raise StoreUnusable(f"There is no database at {path} yet. Start the bot once, or check BLACKJACK_DB.")
    return version


def _beside(path: Path, suffix: str) -> Path:
    path = path.resolve()
    return path.with_name(path.name + suffix)
