"""The database file and those beside it: their names, and checks that they can be used."""

import errno
import os
import re
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from bot.store import StoreUnusable
from bot.store.sqlite import schema, stamps
from bot.store.sqlite.failures import ForeignDatabase, Mixture, NewerFormat, explained_access

_OLDEST_SQLITE = (3, 37)
# \\server\share, or its long form \\?\UNC\server\share, but not the long form of a drive, \\?\C:.
_NETWORK_SHARE = re.compile(r"\\\\(?![?.]\\[A-Za-z]:)")
_MOUNTS = Path("/proc/self/mountinfo")


def connect_read_only(path: Path, *, immutable: bool = False) -> sqlite3.Connection:
    option = "immutable=1" if immutable else "mode=ro"
    return sqlite3.connect(f"{sqlite_uri(path.resolve())}?{option}", uri=True, isolation_level=None, timeout=2)


def sqlite_uri(path: PurePath) -> str:
    """`Path.as_uri` makes a share's server the URI's host, which SQLite refuses. Here it stays in the path."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{name}" if name.startswith("/") else f"file:///{name}"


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


def in_read_only_folder(path: Path) -> bool:
    return not os.access(path.resolve().parent, os.W_OK)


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
