"""The database as a file: checking it, claiming it, reading it from outside, and copying it."""

import os
import re
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from bot.store import Db, StoreDamaged, StoreUnusable
from bot.store.sqlite import schema

_OLDEST_SQLITE = (3, 37)
# \\server\share, or its long form \\?\UNC\server\share, but not the long form of a drive, \\?\C:.
_NETWORK_SHARE = re.compile(r"\\\\(?![?.]\\[A-Za-z]:)")


def connect_read_only(path: Path, *, immutable: bool = False) -> sqlite3.Connection:
    option = "immutable=1" if immutable else "mode=ro"
    return sqlite3.connect(f"{sqlite_uri(path.resolve())}?{option}", uri=True, isolation_level=None, timeout=2)


def sqlite_uri(path: PurePath) -> str:
    """`Path.as_uri` makes a share's server the URI's host, which SQLite refuses. Here it stays in the path."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{name}" if name.startswith("/") else f"file:///{name}"


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure to use the file into one line with the fix."""
    try:
        yield
    except UnicodeDecodeError:  # SQLite's own message quoted the damaged bytes.
        raise StoreDamaged(path, "its list of tables is garbled") from None
    except sqlite3.DatabaseError as error:
        code = _code_of(error)
        if code and isinstance(error, sqlite3.OperationalError):
            raise StoreUnusable(
                f"Cannot use {path}: {error}. "
                "Close other programs that have it open, and check free space and permissions."
            ) from None
        if code == sqlite3.SQLITE_NOTADB and not _header_is_wiped(path):
            raise StoreUnusable(
                f"{path} is not a database. Point BLACKJACK_DB at another file, or restore a backup."
            ) from None
        raise StoreDamaged(path, str(error)) from None


@contextmanager
def explained_access(path: Path) -> Iterator[None]:
    """The same, where the file is also opened directly."""
    with _explained_writing(path), explained(path):
        yield


@contextmanager
def _explained_writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if isinstance(error, FileNotFoundError | NotADirectoryError):
            fix = "Create its folder"
        elif isinstance(error, PermissionError):
            fix = "Allow this user to write there"
        else:
            fix = "Check that its disk is writable and has room"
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
        has_log = _beside(path, "-wal").exists()
        if has_log and not _beside(path, "-shm").exists() and _in_read_only_folder(path):
            raise StoreUnusable(
                f"{path} is in a read-only folder, where its -wal file cannot be read. "
                "Copy both files to a folder that this user can write to."
            )
        # With no log beside it the file is whole, and reading it as immutable leaves no log behind.
        with closing(connect_read_only(path, immutable=not has_log)) as db:
            version = schema.version_of(db)
            ours = db.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID
            empty = db.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0] == 0
    if version > len(schema.migrations()):
        raise StoreUnusable(f"{path} is from a newer release (format {version}). Upgrade the bot, or restore a backup.")
    if not ours and (version or not empty):
        raise StoreUnusable(f"{path} is another program's database. Point BLACKJACK_DB at another file.")
    return version


def check_local(path: Path) -> None:
    """The write-ahead log needs shared memory and locks, which a network share does not keep safely."""
    if _NETWORK_SHARE.match(str(path)) or _NETWORK_SHARE.match(str(path.resolve())):
        raise StoreUnusable(
            f"{path} is on a network share, where SQLite can lose data. Point BLACKJACK_DB at a local disk."
        )


def check_writable(path: Path) -> None:
    with explained_access(path):
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
        if path.exists():
            path.open("r+b").close()


def claim(path: Path) -> sqlite3.Connection:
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
    """One unchanging view of the database in today's format, whether or not the bot is running. Changes nothing."""
    _existing_version(path)
    with explained(path), _reading(path) as db, _in_current_format(db) as current:
        yield current


@contextmanager
def stopped(path: Path) -> Iterator[Db]:
    """A snapshot that stays the latest, since no bot can start on the file meanwhile."""
    _existing_version(path)
    with ExitStack() as stack:
        if not _in_read_only_folder(path):
            stack.enter_context(closing(claim(path)))
        yield stack.enter_context(snapshot(path))


def backup(path: Path, target: Path, find_fault: Callable[[Db], str | None] | None = None) -> None:
    """Copy the database, whole and as of one instant. The target appears only once it is complete.

    With `find_fault`, it must also pass SQLite's integrity check and that one, or StoreDamaged is raised.
    """
    _existing_version(path)
    partial = _beside(target, ".partial")
    with _explained_writing(target):
        try:
            partial.unlink(missing_ok=True)
            partial.touch(mode=0o600)
            with explained(path):
                _copy(path, partial)
                if find_fault and (fault := _first_fault(partial, find_fault)):
                    raise StoreDamaged(path, fault)
            partial.replace(target)
            _flush_folder(partial.parent)
        finally:
            partial.unlink(missing_ok=True)


def _copy(path: Path, target: Path) -> None:
    with _reading(path) as source, closing(sqlite3.connect(target)) as copy:
        copy.execute("PRAGMA fullfsync = ON")  # On macOS, a plain flush stops at the drive's cache.
        source.backup(copy)
        # One file with no log.
        copy.execute("PRAGMA journal_mode = DELETE")


def _first_fault(path: Path, find_fault: Callable[[Db], str | None]) -> str | None:
    with _reading(path) as db:
        (report,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        if report != "ok":
            return f"SQLite's integrity check says: {report.removeprefix('*** in database main ***')}"
        try:
            with _in_current_format(db) as current:
                return find_fault(current)
        except sqlite3.OperationalError as error:
            if _code_of(error) != sqlite3.SQLITE_ERROR:
                raise
            return str(error)  # A table or a column is missing.


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A read transaction, also where this user may not write."""
    # A reader has to make the log if there is none. Where it cannot, it reads the bare file, with no lock.
    unlocked = _in_read_only_folder(path) and not _beside(path, "-wal").exists()
    modified = path.stat().st_mtime_ns
    with closing(connect_read_only(path, immutable=unlocked)) as db:
        db.execute("BEGIN")
        try:
            yield db
        finally:
            if unlocked and path.stat().st_mtime_ns != modified:
                raise StoreUnusable(f"{path} changed while it was read, so this result is void. Run the command again.")


@contextmanager
def _in_current_format(db: sqlite3.Connection) -> Iterator[Db]:
    scripts = schema.migrations()
    if schema.version_of(db) == len(scripts):
        yield db
        return
    # With no name, SQLite makes a private temporary file, which goes even if this process is killed.
    with closing(sqlite3.connect("", isolation_level=None)) as copy:
        db.backup(copy)
        db.rollback()  # Holds up no checkpoint of a running bot.
        copy.execute("PRAGMA foreign_keys = ON")  # As when the bot migrates.
        schema.migrate(copy, scripts)
        copy.execute("PRAGMA query_only = ON")
        yield copy


def _flush_folder(folder: Path) -> None:
    """Make a rename outlive a power cut. Windows and some network disks cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _in_read_only_folder(path: Path) -> bool:
    return not os.access(path.resolve().parent, os.W_OK)


def _code_of(error: sqlite3.Error) -> int | None:
    """None where Python raised it, for a stored text that it could not decode."""
    return getattr(error, "sqlite_errorcode", None)


def _header_is_wiped(path: Path) -> bool:
    with path.open("rb") as file:
        return not any(file.read(16))


def _existing_version(path: Path) -> int:
    if not (version := stored_version(path)):
        raise StoreUnusable(f"There is no database at {path} yet. Start the bot once, or check BLACKJACK_DB.")
    return version


def _beside(path: Path, suffix: str) -> Path:
    path = path.resolve()
    return path.with_name(path.name + suffix)
