"""Copies the database into one private file, whole and as of one instant, and checks the copy."""

import os
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from bot.store import Db, StoreDamaged, StoreUnusable
from bot.store.sqlite import failures, files, snapshots, stamps
from bot.store.whole_files import partial_file, put_in_place

FindFault = Callable[[Db], str | None]

# A copy is flushed as it grows. One large flush at its end would hold up the bot's commits on the same disk.
_PAGES_A_FLUSH = 256
_MAKE_ROOM = "Make room on its disk, or choose another path"


def backup(path: Path, target: Path, find_fault: FindFault | None = None, *, spare_bytes: int = 0) -> None:
    """Copy the database to `target`, which appears only once it is complete, and leave `spare_bytes` of its disk free.

    With `find_fault`, the copy must also pass SQLite's integrity check and that one, or StoreDamaged is raised.
    """
    files.existing_version(path)
    with partial_file(target) as partial, failures.explained(path):
        with snapshots.reading(path) as source:
            write_copy(source, partial, target, spare_bytes)
        if find_fault and (fault := first_fault(partial, find_fault)):
            raise StoreDamaged(path, fault)
        put_in_place(partial, target)


def write_copy(source: sqlite3.Connection, partial: Path, target: Path, spare_bytes: int = 0) -> None:
    """Fill the partial file from this connection. A failure to write names the target."""
    # This read also fixes the instant that is copied.
    pages, page_bytes = (source.execute(f"PRAGMA {each}").fetchone()[0] for each in ("page_count", "page_size"))
    check_room(target, pages * page_bytes + spare_bytes)
    with (
        failures.explained_copying(target, _MAKE_ROOM),
        partial.open("r+b") as file,
        closing(sqlite3.connect(partial, isolation_level=None)) as copy,
    ):

        def flush(_status: int, pages_left: int, _pages: int) -> None:
            os.fsync(file.fileno())
            check_room(target, pages_left * page_bytes + spare_bytes)

        copy.execute("PRAGMA fullfsync = ON")  # On macOS, a plain flush stops at the drive's cache.
        source.backup(copy, pages=_PAGES_A_FLUSH, progress=flush)
        copy.execute("PRAGMA journal_mode = DELETE")  # One file, with no log.
        stamps.remove(copy)


def check_room(target: Path, needed_bytes: int) -> None:
    """Raise StoreUnusable unless the target's disk has this much free."""
    free = shutil.disk_usage(next(each for each in (target, *target.absolute().parents) if each.is_dir())).free
    if free < needed_bytes:
        sizes = f"{needed_bytes / 2**20:,.1f} MB is needed, and {free / 2**20:,.1f} MB is free"
        raise StoreUnusable(f"There is no room for {target} ({sizes}). {_MAKE_ROOM}.")


def first_fault(path: Path, find_fault: FindFault) -> str | None:
    """What SQLite's integrity check finds wrong with a copy, or else what `find_fault` does."""
    with snapshots.reading(path) as db:
        (report,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        if report != "ok":
            return f"SQLite's integrity check says: {report.removeprefix('*** in database main ***')}"
        try:
            with snapshots.in_current_format(db) as current:
                return find_fault(current)
        except sqlite3.OperationalError as error:
            if failures.code_of(error) != sqlite3.SQLITE_ERROR:
                raise
            return str(error)  # A table or a column is missing.
