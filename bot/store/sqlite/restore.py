"""Puts a backup in the database's place, and keeps what was there."""

import os
import shutil
import sys
from contextlib import closing, suppress
from pathlib import Path

from bot.store import StoreDamaged, whole_files
from bot.store.sqlite import claims, copies, failures, files, snapshots, transfer_note


class BadBackup(Exception):
    """The file cannot be restored. The message is one line, and names the fix."""


def restore(backup: Path, path: Path, find_fault: copies.FindFault) -> Path | None:
    """Check a copy of the backup, and make it the database. Gives the new name of the file that it replaces, if any.

    The backup may be the database itself, after a copy was put there by hand: an old log beside it is then left out.
    """
    path = path.resolve()
    files.check_place(path)
    files.check_writable(path)
    with suppress(StoreDamaged, failures.NewerFormat, failures.NotADatabase, failures.Mixture):
        files.stored_version(path)
    without_log = backup.resolve() == path and files.is_mixture(path)
    _check_is_ours(backup, without_log)
    claims.check_unclaimed(path)  # Now too, since checking a large backup takes minutes.
    with whole_files.partial_file(path) as partial:
        try:
            with failures.explained(backup):
                with snapshots.reading(backup, without_log=without_log or not files.has_log(backup)) as source:
                    copies.write_copy(source, partial, path)
                if fault := copies.first_fault(partial, find_fault):
                    raise StoreDamaged(backup, fault)
        except StoreDamaged as error:
            raise BadBackup(f"{backup} is damaged ({error.fault}). Try an older backup.") from None
        with closing(claims.Claim(path)):
            _give_to_owner(path, partial, files.beside(path, ".lock"))
            kept = _move_aside(path)
            whole_files.put_in_place(partial, path)
            transfer_note.remove(path)
    return kept


def _check_is_ours(backup: Path, without_log: bool) -> None:
    if not backup.is_file():
        raise BadBackup(f"There is no file at {backup}. Name one backup.")
    try:
        version = files.stored_version(backup, without_log=without_log)
    except StoreDamaged as error:
        raise BadBackup(f"{backup} is damaged ({error.fault}). Try an older backup.") from None
    except failures.NewerFormat:
        raise BadBackup(f"{backup} is from a newer release. Upgrade the bot, or name an older backup.") from None
    except failures.Mixture:
        raise BadBackup(f"{backup} lies beside a -wal file that is not its own. Move that away.") from None
    except (failures.NotADatabase, failures.ForeignDatabase):
        version = 0
    if not version:
        raise BadBackup(f"{backup} is not a backup of this bot's SQLite database. Name another file.")


def _move_aside(path: Path) -> Path | None:
    """Whenever this is killed, the old database is whole under one of its names, and no bot starts on a part."""
    kept = files.new_kept_name(path, "replaced")
    log, kept_log = files.beside(path, "-wal"), files.beside(kept, "-wal")
    if files.has_log(path):
        with whole_files.partial_file(kept) as partial:
            with log.open("rb") as source, partial.open("wb") as copy:
                shutil.copyfileobj(source, copy)
                copy.flush()
                os.fsync(copy.fileno())
            whole_files.put_in_place(partial, kept_log)
    if path.exists():
        files.make_private(path)
        with suppress(PermissionError):
            os.utime(path)  # Its 30 days begin now.
        whole_files.put_in_place(path, kept)
    for file in (*files.logs_of(path), files.beside(path, "-journal")):
        file.unlink(missing_ok=True)
    return next((file for file in (kept, kept_log) if file.exists()), None)


def _give_to_owner(path: Path, *new_files: Path) -> None:
    """After `sudo blackjack-bot restore`, the bot's own user must still be able to open them."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = (path if path.exists() and path.stat().st_uid else path.parent).stat()
        for file in new_files:
            with suppress(PermissionError):
                os.chown(file, owner.st_uid, owner.st_gid)
