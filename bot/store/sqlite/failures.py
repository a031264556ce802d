"""The ways in which a database file can be unusable, and the one-line message with the fix for each."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.store import StoreDamaged, StoreUnusable
from bot.store.whole_files import explained_writing

_FAILED_WRITES = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR_WRITE,
    sqlite3.SQLITE_IOERR_FSYNC,
    sqlite3.SQLITE_IOERR_TRUNCATE,
)


class NotADatabase(StoreUnusable):
    """The file is not one of SQLite's."""


class ForeignDatabase(StoreUnusable):
    """The file is another program's database."""


class NewerFormat(StoreUnusable):
    """A later release has written the file."""


class Mixture(StoreUnusable):
    """The main file is not the one that the `-wal` file beside it was written for."""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure to use the file into one line with the fix."""
    try:
        yield
    except UnicodeDecodeError:  # SQLite's own message quoted the damaged bytes.
        raise StoreDamaged(path, "its list of tables is garbled") from None
    except sqlite3.DatabaseError as error:
        code = code_of(error)
        if code and isinstance(error, sqlite3.OperationalError):
            raise StoreUnusable(
                f"Cannot use {path}: {error}. "
                "Close other programs that have it open, and check free space and permissions."
            ) from None
        if code == sqlite3.SQLITE_NOTADB and not _header_is_wiped(path):
            raise NotADatabase(
                f"{path} is not a database. Point BLACKJACK_DB at another file, or run `blackjack-bot restore FILE`."
            ) from None
        raise StoreDamaged(path, str(error)) from None


@contextmanager
def explained_access(path: Path) -> Iterator[None]:
    """The same, where the file is also opened directly."""
    with explained_writing(path), explained(path):
        yield


@contextmanager
def explained_copying(target: Path | str, fix: str) -> Iterator[None]:
    """Blame a failed write on the copy. The database that is copied is only read."""
    try:
        yield
    except sqlite3.OperationalError as error:
        if code_of(error) in _FAILED_WRITES:
            raise StoreUnusable(f"Cannot write to {target} ({error}). {fix}.") from None
        raise


def code_of(error: sqlite3.Error) -> int | None:
    """None where Python raised it, for a stored text that it could not decode."""
    return getattr(error, "sqlite_errorcode", None)


def _header_is_wiped(path: Path) -> bool:
    with path.open("rb") as file:
        return not any(file.read(16))
