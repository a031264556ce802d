"""Stamps, which show whether a database's main file and its `-wal` file belong together. SQLite itself cannot tell.

The log holds changes to the main file as it was at the last checkpoint. Over any other copy they make a corrupt
mixture. So the database holds two random stamps: the one that the main file had when the log began, and a new one,
which reaches the main file with the next checkpoint. A main file with neither stamp is another copy.
"""

import re
import secrets
import sqlite3
from contextlib import suppress
from pathlib import Path

from bot.store import Db, config, is_damage

NONE = ""
_KEY = "file_stamps"
_STORED = re.compile(_KEY.encode() + rb"([0-9a-f]{16}|) ([0-9a-f]{16})")  # A row's key and value lie side by side.
_LOG_HEADER_BYTES, _FRAME_HEADER_BYTES, _LARGEST_PAGE = 32, 24, 65_536


def renew(db: Db, in_main_file: str | None) -> str:
    """Store a new stamp after the one that the main file has, and give it."""
    new = secrets.token_hex(8)
    config.set_meta(db, _KEY, f"{in_main_file or NONE} {new}")
    return new


def remove(copy: sqlite3.Connection) -> None:
    """Make a copy unlike every state of the file that it came from."""
    try:
        copy.execute("DELETE FROM meta WHERE key = ?", (_KEY,))
    except sqlite3.DatabaseError as error:
        if not is_damage(error):  # A damaged database must still be copied before an upgrade.
            raise


def of_main_file(main_file_alone: sqlite3.Connection) -> str | None:
    """The latest stamp in the main file, or NONE. None if it cannot be read."""
    try:
        # A checkpoint that was cut short leaves a file shorter than its header says. This lets it be read.
        main_file_alone.execute("PRAGMA writable_schema = ON")
        return (config.meta_text(main_file_alone, _KEY) or NONE).rpartition(" ")[2]
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return None


def of_log(log: Path) -> set[str]:
    """Every stamp in a write-ahead log. SQLite would look for them where the main file, which is in doubt, says.

    The layout is in "The Write-Ahead Log" of SQLite's file format. Frames with other salts are left from earlier logs.
    """
    found: set[str] = set()
    with suppress(FileNotFoundError), log.open("rb") as file:
        header = file.read(_LOG_HEADER_BYTES)
        page_bytes, salts = min(int.from_bytes(header[8:12]), _LARGEST_PAGE), header[16:24]
        while (frame := file.read(_FRAME_HEADER_BYTES + page_bytes)) and frame[8:16] == salts:
            found.update(stamp.decode() for pair in _STORED.findall(frame) for stamp in pair)
    return found
