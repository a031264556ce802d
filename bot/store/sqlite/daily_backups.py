"""The folder of daily backups: names them, makes one, and deletes old ones and old `.bak` files."""

import hashlib
import re
import tempfile
import time
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from bot.store import Db, StoreUnusable, census, config, whole_files
from bot.store.sqlite import copies, files, snapshots

KEPT = 7
# The privacy policy allows a copy 30 days, and old ones are looked for once a day.
OLDEST = timedelta(days=29)
NO_PLAYERS = "empty"
_LEAST_SPARE_BYTES = 32 * 2**20
_DAY_AND_TAG = rf"(\d{{4}}-\d\d-\d\d)-([0-9a-f]{{8}}|{NO_PLAYERS})\.db"
_PARTIAL = r"\.\w+\.partial(-wal|-shm|-journal)?"
_KEPT_BESIDE = rf"\.(format-\d+|damaged|(replaced|rescued)-[\d-]+)\.bak(-wal|-shm|-journal|{_PARTIAL})?|{_PARTIAL}"


class BackupPlan(NamedTuple):
    """Which database is backed up, and into which folder. With no folder, backups are off."""

    database: Path
    folder: Path | None


class DailyBackup(NamedTuple):
    """One file in the folder. Its `tag` is that of the database which it copies, or NO_PLAYERS."""

    day: date
    tag: str
    file: Path

    def is_of(self, tag: str | None) -> bool:
        """Whether it may be a copy of the database with this tag, or with None of any."""
        return tag is None or self.tag in (tag, NO_PLAYERS)


def default_backup_folder(database: Path) -> Path:
    return database.resolve().with_name("backups")


def tag_of(db: Db) -> str:
    """A short name for this database, which its copies share and no other database has."""
    return hashlib.sha256(b"backup" + config.meta(db, "hash_key")).hexdigest()[:8]


def listed(database: Path, folder: Path) -> list[DailyBackup]:
    """The daily backups of every database that has had this name, the oldest first."""
    found = []
    for file, name in _matching(folder, f"{re.escape(database.stem)}-{_DAY_AND_TAG}"):
        try:
            found.append(DailyBackup(date.fromisoformat(name[1]), name[2], file))
        except ValueError:
            continue  # It is no date, so the file is not ours.
    return sorted(found)


def newest(database: Path, folder: Path, tag: str, today: date) -> DailyBackup | None:
    """This database's latest backup. One that is dated in the future does not count."""
    ours = (each for each in listed(database, folder) if each.is_of(tag) and each.day <= today)
    return max(ours, default=None)


def find_any_copy(database: Path, folder: Path) -> Path | None:
    """The newest daily backup, or else a `.bak` file, a backup that the host has put in the folder, or an old log."""
    with suppress(OSError):
        if daily := listed(database, folder):
            return daily[-1].file
        if kept := _matching(database.parent, rf"{re.escape(database.name)}\.[\w-]+\.bak"):
            return kept[0][0]
        for file, _ in _matching(folder, rf"(?!.*-{_DAY_AND_TAG}).*"):  # Any daily ones are another bot's.
            with suppress(StoreUnusable):
                if files.stored_version(file, without_log=True):
                    return file
    # A first start that was killed may have left a log too, but never without the main file's first page.
    return files.beside(database, "-wal") if files.has_log(database) and not files.size_of(database) else None


def _spare_bytes(database: Path) -> int:
    """The room that a backup must leave on its disk, so that play can go on."""
    return max(_LEAST_SPARE_BYTES, files.size_of(database) // 4)


def check_can_make(database: Path, folder: Path) -> None:
    """Raise StoreUnusable if the folder cannot take a backup. Changes nothing."""
    with whole_files.explained_writing(folder):
        tempfile.TemporaryFile(dir=next(each for each in (folder, *folder.parents) if each.exists())).close()
        copies.check_room(folder, files.size_of(database) + _spare_bytes(database))


def make(database: Path, folder: Path, today: date, find_fault: copies.FindFault) -> Path:
    """Make and check today's backup, and only then delete old ones. Raises StoreUnusable, or its StoreDamaged."""
    with snapshots.snapshot(database) as db:
        tag = tag_of(db) if census.count_players(db) else NO_PLAYERS
    made = DailyBackup(today, tag, folder / f"{database.stem}-{today}-{tag}.db")
    with whole_files.explained_writing(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for left_by_a_kill, _ in _matching(folder, f"{re.escape(database.stem)}-{_DAY_AND_TAG}{_PARTIAL}"):
            left_by_a_kill.unlink(missing_ok=True)
        copies.backup(database, made.file, find_fault, spare_bytes=_spare_bytes(database))
        for old in _superseded(listed(database, folder), made):
            old.file.unlink(missing_ok=True)
    return made.file


def delete_expired_copies(database: Path) -> list[Path]:
    """Delete the old `.bak` files that upgrades, restores and rescues have left beside the database, and give them."""
    oldest = time.time() - OLDEST.total_seconds()  # A file's age is by the host's clock, which dated it.
    with whole_files.explained_writing(database.parent):
        kept = _matching(database.parent, f"{re.escape(database.name)}(?:{_KEPT_BESIDE})")
        expired = [file for file, _ in kept if file.stat().st_mtime < oldest]
        for file in expired:
            file.unlink(missing_ok=True)
    return expired


def _superseded(backups: list[DailyBackup], made: DailyBackup) -> set[DailyBackup]:
    """Those that the new backup pushes out. One with no players pushes out only its like."""
    earlier = [each for each in backups if each.tag == made.tag and each != made]
    superseded = set(earlier[: 1 - KEPT])
    if made.tag != NO_PLAYERS:
        superseded |= {each for each in backups if each.tag == NO_PLAYERS or made.day - each.day > OLDEST}
    return superseded


def _matching(folder: Path, pattern: str) -> list[tuple[Path, re.Match[str]]]:
    if not folder.is_dir():
        return []
    return [(file, name) for file in folder.iterdir() if (name := re.fullmatch(pattern, file.name)) and file.is_file()]
