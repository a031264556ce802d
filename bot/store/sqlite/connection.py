"""Opens the database for writing: claims it, upgrades it, and sets how it is flushed."""

from __future__ import annotations

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection

from bot.store.sqlite import claims, copies, failures, files, schema, transfer_note
from bot.store.sqlite.watch import FileWatch

log = logging.getLogger(__name__)


LOCK_WAIT_SECONDS = 0.8


_PRAGMAS = (
    "synchronous = FULL",
    "fullfsync = ON",  # Without it, macOS does not flush the disk's own cache.
    "foreign_keys = ON",
    "secure_delete = ON",
    "journal_size_limit = 8388608",  # The log shrinks again after a long reader has let it grow.
)


def connect_writer(path: Path, factory: type[Connection] = Connection) -> Connection:
    if not path.exists():
        path.touch(mode=0o600)
    if not files.make_private(path):
        log.warning("Other users of this machine can read %s, and open rounds' cards in it. Give it mode 0600.", path)
    db = sqlite3.connect(path, isolation_level=None, timeout=LOCK_WAIT_SECONDS, factory=factory)
    try:
        for pragma in _PRAGMAS:
            db.execute(f"PRAGMA {pragma}")
        db.execute("PRAGMA journal_mode = WAL")
        schema.migrate(db, schema.migrations(), _log_upgrade if schema.version_of(db) else None)
        # Else a group's savepoints spill to a file. Only now, since a migration's sorting may not fit in memory.
        db.execute("PRAGMA temp_store = MEMORY")
    except BaseException:
        db.close()
        raise
    return db


def _log_upgrade(done: int, steps: int) -> None:
    log.info("Upgrading the database: %d of %d steps done.", done, steps)


@contextmanager
def offline_writer(path: Path) -> Iterator[Connection]:
    """One transaction, for a host's command. The bot must be stopped, since there is only ever one writer."""
    files.existing_version(path)
    with claimed(path) as claim, failures.explained_access(path), closing(connect_writer(path)) as db:
        FileWatch(path.resolve(), db, claim).stamp_main_file()
        db.execute("BEGIN IMMEDIATE")
        yield db
        db.execute("COMMIT")
        truncate_log(db)


@contextmanager
def claimed(path: Path) -> Iterator[claims.Claim]:
    """Hold the database for this process, and keep a copy of one that is about to be upgraded."""
    files.check_place(path)
    if reminder := transfer_note.reminder(path):
        log.warning("%s", reminder)
    version = files.stored_version(path)
    with closing(claims.Claim(path)) as claim:
        if 0 < version < len(schema.migrations()):
            copy = files.beside(path, f".format-{version}.bak")
            log.info("Upgrading the database from format %d. First it is copied to %s.", version, copy)
            copies.backup(path, copy)
        yield claim


def truncate_log(db: Connection) -> bool:
    db.execute("PRAGMA busy_timeout = 20")
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        db.execute(f"PRAGMA busy_timeout = {int(LOCK_WAIT_SECONDS * 1000)}")
