"""Notices when the files of the open database are deleted, moved, replaced or overwritten."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from bot.store import Db, StoreUnusable, whole_files
from bot.store.sqlite import copies, files, stamps
from bot.store.sqlite.claims import Claim


class FileWatch:
    """Watches the files that `db` has open. Once `loss` is set, nothing more may be written or shown."""

    def __init__(self, path: Path, db: sqlite3.Connection, claim: Claim) -> None:
        self._path, self._db, self._claim = path, db, claim
        self.loss: StoreUnusable | None = None
        self._last_change = self._size_and_time()
        self._in_main_file = self._latest = self._read_main_file()
        self._identities = {file: files.identity(file) for file in (path, *files.logs_of(path))}

    @property
    def stamp_is_due(self) -> bool:
        """Whether the main file has caught up, so that the next commit must bring a new stamp."""
        return self._latest == self._in_main_file

    def write_stamp(self, db: Db) -> str:
        """Call `stamp_committed` with the result, if its transaction commits."""
        return stamps.renew(db, self._in_main_file)

    def stamp_committed(self, stamp: str) -> None:
        self._latest = stamp

    def stamp_main_file(self) -> None:
        """Make the main file unlike every copy from before this start. If that fails, the first commit does it."""
        with suppress(sqlite3.DatabaseError):
            self.stamp_committed(self.write_stamp(self._db))
        self.checkpoint()

    def checkpoint(self) -> bool:
        """Bring the main file up to date, without waiting for anyone. False if that must be tried again later."""
        if not self.is_intact():
            return False
        try:
            busy, in_log, copied = self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        except sqlite3.DatabaseError:
            return False
        return self.is_intact() and not busy and in_log == copied

    def is_intact(self) -> bool:
        """Whether what is written still goes to the database at the path. Usually this only asks for files' details."""
        if self.loss is None:
            try:
                self._check()
            except StoreUnusable as loss:
                self.loss = loss
            except OSError as error:
                self.loss = StoreUnusable(f"Cannot reach {self._path} any more ({error.strerror}). Check its disk.")
        return self.loss is None

    def _check(self) -> None:
        gone = [file for file, identity in self._identities.items() if files.identity(file) != identity]
        if self._path in gone:
            raise StoreUnusable(f"{self._path} was deleted, moved or replaced while the bot ran. {self._rescue()}")
        if self._was_overwritten():
            raise StoreUnusable(
                f"{self._path} was overwritten while the bot ran. To go back to a backup, run "
                "`blackjack-bot restore FILE`, and then start the bot."
            )
        if gone:
            self._empty_the_log()
            raise StoreUnusable(
                f"{gone[0]}, which is part of the database, was deleted, moved or replaced while the bot ran. "
                "Start the bot again, and leave that file alone."
            )
        self._claim.renew()

    def _was_overwritten(self) -> bool:
        """`cp` keeps the file and changes its contents, as a checkpoint does. Only the stamp tells the two apart."""
        if (change := self._size_and_time()) != self._last_change:
            found = self._read_main_file()
            if found not in (self._in_main_file, self._latest):
                return True
            self._last_change, self._in_main_file = change, found
        return False

    def _rescue(self) -> str:
        """Save the database, which this process may be the last to have open, and say how to go on."""
        self._empty_the_log()  # Then a moved file is whole, and no old log lies beside a new one.
        target = files.new_kept_name(self._path, "rescued")
        try:
            with whole_files.partial_file(target) as partial:
                copies.write_copy(self._db, partial, target)
                whole_files.put_in_place(partial, target)
        except (StoreUnusable, sqlite3.Error):
            return "Put it back, or run `blackjack-bot restore FILE` with a backup, and then start the bot."
        return f"All play is saved in {target}. Run `blackjack-bot restore` with it or a backup, and start again."

    def _empty_the_log(self) -> None:
        with suppress(sqlite3.Error):
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def _read_main_file(self) -> str | None:
        # Through SQLite, which keeps the descriptor open. Closing one would drop this process's locks on the file.
        with suppress(sqlite3.Error), closing(files.connect_read_only(self._path, immutable=True)) as alone:
            return stamps.of_main_file(alone)
        return None

    def _size_and_time(self) -> tuple[int, int]:
        found = self._path.stat()
        return found.st_size, found.st_mtime_ns
