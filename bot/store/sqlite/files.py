"""The database as a file: checking it, reading it from outside, and saying why it cannot be used."""

import errno
import os
import re
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from bot.store import Db, StoreDamaged, StoreUnusable
from bot.store.sqlite import schema, stamps

_OLDEST_SQLITE = (3, 37)
_FAILED_WRITES = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR_WRITE,
    sqlite3.SQLITE_IOERR_FSYNC,
    sqlite3.SQLITE_IOERR_TRUNCATE,
)
# \\server\share, or its long form \\?\UNC\server\share, but not the long form of a drive, \\?\C:.
_NETWORK_SHARE = re.compile(r"\\\\(?![?.]\\[A-Za-z]:)")
_MOUNTS = Path("/proc/self/mountinfo")


class NotADatabase(StoreUnusable):
    """The file is not one of SQLite's."""


class ForeignDatabase(StoreUnusable):
    """The file is another program's database."""


class NewerFormat(StoreUnusable):
    """A later release has written the file."""


class Mixture(StoreUnusable):
    """The main file is not the one that the `-wal` file beside it was written for."""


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
def explained_writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if isinstance(error, FileNotFoundError | NotADirectoryError):
            fix = "Create its folder"
        elif isinstance(error, FileExistsError):
            fix = "Move away the file that has the folder's name"
        elif isinstance(error, PermissionError):
            fix = "Allow this user to write there"
        else:
            fix = "Check that its disk is writable and has room"
        raise StoreUnusable(f"Cannot write to {path} ({error.strerror}). {fix}, or choose another path.") from None


@contextmanager
def explained_copying(target: Path | str, fix: str) -> Iterator[None]:
    """Blame a failed write on the copy. The database that is copied is only read."""
    try:
        yield
    except sqlite3.OperationalError as error:
        if code_of(error) in _FAILED_WRITES:
            raise StoreUnusable(f"Cannot write to {target} ({error}). {fix}.") from None
        raise


def stored_version(path: Path, *, without_log: bool = False) -> int:
    """The file's format version, or 0 if it is yet to be made. Changes nothing."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StoreUnusable(f"SQLite {sqlite3.sqlite_version} is too old. Install a Python with SQLite 3.37 or later.")
    with explained_access(path):
        if path.is_dir():
            raise StoreUnusable(f"{path} is a folder. Point BLACKJACK_DB at a file, like {path / 'blackjack.db'}.")
        if not size_of(path):  # Opening it would delete any log beside it.
            return 0
        with_log = not without_log and beside(path, "-wal").exists()
        if with_log and not beside(path, "-shm").exists() and in_read_only_folder(path):
            raise StoreUnusable(
                f"{path} is in a read-only folder, where its -wal file cannot be read. "
                "Copy both files to a folder that this user can write to."
            )
        if with_log and is_mixture(path):
            raise Mixture(
                f"{path.resolve()} has been replaced by a copy, but the old database's -wal file is still beside it, "
                f"and together they would be corrupt. To use the copy, run `blackjack-bot restore {path}`."
            )
        # With no log beside it the file is whole, and reading it as immutable leaves no log behind.
        with closing(connect_read_only(path, immutable=not with_log)) as db:
            version = schema.version_of(db)
            ours = db.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID
            empty = db.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0] == 0
    if version > len(schema.migrations()):
        raise NewerFormat(f"{path} is from a newer release (format {version}). Upgrade the bot, or restore a backup.")
    if not ours and (version or not empty):
        raise ForeignDatabase(f"{path} is another program's database. Point BLACKJACK_DB at another file.")
    return version


def has_log(path: Path) -> bool:
    """Whether a `-wal` file beside the database holds anything."""
    return size_of(beside(path, "-wal")) > 0


def is_mixture(path: Path) -> bool:
    """Whether the file has been replaced by a copy, under a log that was written for the one before."""
    if not (size_of(path) and has_log(path)):
        return False
    with closing(connect_read_only(path)) as whole, closing(connect_read_only(path, immutable=True)) as alone:
        with suppress(sqlite3.DatabaseError):  # This read keeps a running bot's checkpoints from getting ahead.
            whole.execute("BEGIN")
            schema.version_of(whole)
        in_main_file, in_log = stamps.of_main_file(alone), stamps.of_log(beside(path, "-wal"))
    if in_main_file is not None and in_log and in_main_file not in in_log:
        return True
    # A file with a stamp is no backup, and this process may hold locks on it, which closing a descriptor would drop.
    return not in_main_file and _is_in_rollback_mode(path)


def _is_in_rollback_mode(path: Path) -> bool:
    """A backup is, and so never has a log of its own. This also catches the log of a release with no stamps."""
    with path.open("rb") as file:
        return file.read(20)[18:] == b"\x01\x01"


def check_place(path: Path) -> None:
    """The log beside the database must be kept with it, and needs locks that a network share does not keep safely."""
    if _is_mounted_alone(path):
        raise StoreUnusable(
            f"{path.resolve()} is mounted as a single file, so the newest play, which is in files beside it, "
            "would be lost with the container. Mount its folder instead."
        )
    if _NETWORK_SHARE.match(str(path)) or _NETWORK_SHARE.match(str(path.resolve())):
        raise StoreUnusable(
            f"{path} is on a network share, where SQLite can lose data. Point BLACKJACK_DB at a local disk."
        )


def check_writable(path: Path) -> None:
    with explained_access(path):
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
        if path.exists() and not os.access(path, os.R_OK | os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


def make_private(path: Path) -> bool:
    """Close the database and its logs to other users, who could read the open rounds' cards. False if that fails."""
    if sys.platform == "win32":  # There, files take their folder's permissions.
        return True
    try:
        for file in (path, *logs_of(path)):
            with suppress(FileNotFoundError):
                if file.stat().st_mode & 0o077:
                    file.chmod(0o600)
    except OSError:
        return False
    return True


def _is_mounted_alone(path: Path) -> bool:
    """By Linux's list of mounts. `os.path.ismount` misses one from the same disk, and errs on an overlay."""
    try:
        points = [line.split(b" ")[4] for line in _MOUNTS.read_bytes().splitlines()]
    except OSError:
        return False
    escaped = re.sub(rb"[ \t\n\\]", lambda found: b"\\%03o" % found[0][0], os.fsencode(path.resolve()))
    return escaped in points and path.is_file()


@contextmanager
def snapshot(path: Path) -> Iterator[Db]:
    """One unchanging view of the database in today's format, whether or not the bot is running. Changes nothing."""
    existing_version(path)
    with explained(path), reading(path) as db, in_current_format(db) as current:
        yield current


@contextmanager
def long_snapshot(path: Path) -> Iterator[Db]:
    """A snapshot that may be read for minutes. Beside a running bot it is a temporary copy, if there is room for one.

    An open read of the file itself keeps the bot's checkpoints out of it, so that the main file falls behind.
    """
    existing_version(path)
    with explained(path), reading(path) as db, closing(_temporary_database()) as copy:
        is_copied = False
        if beside(path, "-wal").exists() and shutil.disk_usage(path).free > 3 * size_of(path):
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
    unlocked = without_log or (in_read_only_folder(path) and not beside(path, "-wal").exists())
    modified = path.stat().st_mtime_ns
    with closing(connect_read_only(path, immutable=unlocked)) as db:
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
        with explained_copying("a temporary copy", "Make room in the temporary folder, or set TMPDIR to another"):
            db.backup(copy)
            db.rollback()  # Holds up no checkpoint of a running bot.
            copy.execute("PRAGMA foreign_keys = ON")  # As when the bot migrates.
            schema.migrate(copy, scripts)
        copy.execute("PRAGMA query_only = ON")
        yield copy


def _temporary_database() -> sqlite3.Connection:
    """With no name, SQLite makes a private temporary file, which goes even if this process is killed."""
    return sqlite3.connect("", isolation_level=None)


def in_read_only_folder(path: Path) -> bool:
    return not os.access(path.resolve().parent, os.W_OK)


def code_of(error: sqlite3.Error) -> int | None:
    """None where Python raised it, for a stored text that it could not decode."""
    return getattr(error, "sqlite_errorcode", None)


def _header_is_wiped(path: Path) -> bool:
    with path.open("rb") as file:
        return not any(file.read(16))


def existing_version(path: Path) -> int:
    if not (version := stored_version(path)):
        raise StoreUnusable(f"There is no database at {path.resolve()} yet. Start the bot once, or check BLACKJACK_DB.")
    return version


def beside(path: Path, suffix: str) -> Path:
    """The file next to this one whose name has this added. Links are followed, as SQLite follows them."""
    path = path.resolve()
    return path.with_name(path.name + suffix)


def logs_of(path: Path) -> tuple[Path, Path]:
    """The write-ahead log and its index, which lie beside a database that is open or was not closed."""
    return beside(path, "-wal"), beside(path, "-shm")


def new_kept_name(path: Path, why: str) -> Path:
    """An unused name for a copy beside the database, such as `blackjack.db.replaced-2026-03-01-120000.bak`."""
    moment = time.time()
    while True:
        name = beside(path, f".{why}-{time.strftime('%Y-%m-%d-%H%M%S', time.gmtime(moment))}.bak")
        if not name.exists() and not has_log(name):
            return name
        moment += 1


def size_of(path: Path) -> int:
    """The file's size in bytes, or 0 if there is none."""
    try:
        return path.stat().st_size
    except (FileNotFoundError, NotADirectoryError):
        return 0


def identity(path: Path) -> tuple[int, int] | None:
    """What tells the file at this path from another that is put in its place. None if there is none."""
    try:
        found = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return found.st_dev, found.st_ino
