"""The claim that keeps a second bot, or a host's command, off a database that is in use.

It is SQLite's own lock on an empty `.lock` file alongside, so it works alike on every system and ends with the process.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from bot.store import Db, StoreUnusable
from bot.store.sqlite import failures, files, snapshots


class Claim:
    """A lock on the database for this process, until it is closed. Raises StoreUnusable if another has it."""

    def __init__(self, path: Path) -> None:
        self._path, self._file = path.resolve(), files.beside(path, ".lock")
        if not self._file.exists():
            _check_not_open(self._path)
        self._lock()

    def renew(self) -> None:
        """Lock a new file, if the one that was locked has been deleted or replaced."""
        if files.identity(self._file) != self._identity:
            deleted = self._connection
            self._lock()
            deleted.close()

    def close(self) -> None:
        self._connection.close()

    def _lock(self) -> None:
        with failures.explained(self._path):
            lock = sqlite3.connect(self._file, isolation_level=None, timeout=0, check_same_thread=False)
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error:
            lock.close()
            raise _in_use(self._path, "Another instance of the bot") from None
        self._connection, self._identity = lock, files.identity(self._file)


def check_unclaimed(path: Path) -> None:
    """Raise StoreUnusable if the database is in use. It makes no file."""
    if files.beside(path, ".lock").exists():
        Claim(path).close()
    else:
        _check_not_open(path.resolve())


@contextmanager
def stopped(path: Path) -> Iterator[Db]:
    """A snapshot that stays the latest, since no bot can start on the file meanwhile."""
    files.existing_version(path)
    with ExitStack() as stack:
        if not files.in_read_only_folder(path):
            stack.enter_context(closing(Claim(path)))
        yield stack.enter_context(snapshots.snapshot(path))


def _check_not_open(path: Path) -> None:
    """With no `.lock` file, ask the database itself: a running bot holds a shared lock on it, and has a log."""
    # Closing this connection empties the log into the main file, which must not happen to a mixture.
    if not files.size_of(path) or not files.beside(path, "-wal").exists() or files.is_mixture(path):
        return
    with suppress(sqlite3.Error), closing(sqlite3.connect(path, timeout=0)) as db:
        try:
            db.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA user_version")
        except sqlite3.OperationalError as error:
            if failures.code_of(error) == sqlite3.SQLITE_BUSY:
                raise _in_use(path, "Another instance of the bot, or another program,") from None


def _in_use(path: Path, who: str) -> StoreUnusable:
    return StoreUnusable(f"{who} is already using {path}. Stop it first, or set another BLACKJACK_DB.")
