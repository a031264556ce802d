"""A day's backup of a SQLite database, as its worker makes it, and the note of a failure that `doctor` reads."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from bot.service.context import Tx
from bot.service.management import audit
from bot.store import Db, StoreDamaged, StoreUnusable, config
from bot.store.sqlite import daily_backups

_FAILURE = "backup_failure"


class BackupFailure(NamedTuple):
    """Why there is no backup, in one line with the fix, and whether the database is at fault."""

    reason: str
    damaged: bool = False


def make(database: Path, folder: Path, today: date) -> Path | BackupFailure:
    """Copy and audit the database. That takes minutes on a large one, so it is not for the bot's own interpreter."""
    try:
        return daily_backups.make(database, folder, today, audit.first_fault)
    except StoreUnusable as error:
        return BackupFailure(str(error), isinstance(error, StoreDamaged))


def database_tag(tx: Tx) -> str:
    return daily_backups.tag_of(tx.db)


def note_failure(tx: Tx, reason: str) -> None:
    """Store why the latest backup failed, or with "" that it did not."""
    if noted_failure(tx.db) != reason:
        config.set_meta(tx.db, _FAILURE, reason)


def noted_failure(db: Db) -> str:
    return config.meta_text(db, _FAILURE) or ""
