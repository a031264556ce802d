"""Rebuilding `rounds` when its last page is lost. Every new round goes on that page, so nobody could be dealt."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store import StoreUnusable, is_damage
from bot.store.sqlite import files

log = logging.getLogger(__name__)

_KNOWN_IDS = """SELECT round FROM seats UNION SELECT round FROM ledger WHERE round IS NOT NULL
                UNION SELECT round FROM sessions WHERE round IS NOT NULL UNION SELECT round FROM ungraded"""
# It cannot be read as a round, but other tables can still refer to it, and its id is never used again.
_BLANK_ROUND = """INSERT INTO rebuilt (id, guild, mode, rules, secret, seeds, cards, decisions, told, started, finished)
                  VALUES (:id, 0, '', '', x'', '', '', '', 0, 0,
                          (SELECT at FROM ledger WHERE round = :id AND kind = 'payout')) RETURNING finished"""


def mend_rounds(path: Path) -> None:
    """Call it on a claimed database in today's format. A sound one costs one look-up."""
    if _can_add_rounds(path):
        return
    copy = path.with_name(f"{path.name}.damaged.bak")
    try:
        files.backup(path, copy)
        lost = _rebuild(path)
    except (sqlite3.Error, StoreUnusable) as error:
        log.error("The newest rounds are damaged and cannot be rebuilt (%s). To deal again, restore a backup.", error)
        return
    log.warning(
        "The newest rounds were damaged, so the table of rounds was rebuilt. Rounds lost: %d. "
        "`blackjack-bot doctor` names any that hold stakes. The file as it was is kept as %s.",
        lost,
        copy,
    )
    _drop_unused_pages(path)


def _can_add_rounds(path: Path) -> bool:
    with closing(files.connect_read_only(path)) as db:
        try:
            db.execute("SELECT max(id) FROM rounds").fetchall()
        except sqlite3.DatabaseError as error:
            if is_damage(error):
                return False
            raise
    return True


def _rebuild(path: Path) -> int:
    """All or nothing. Returns how many rounds were lost."""
    # Two connections, since one that has met damage can write no more in that transaction.
    with closing(files.connect_read_only(path)) as old, closing(_connect(path)) as db:
        db.execute("BEGIN IMMEDIATE")
        old.execute("BEGIN")
        (definition,) = db.execute("SELECT sql FROM sqlite_schema WHERE name = 'rounds'").fetchone()
        db.execute(definition.replace("rounds", "rebuilt", 1))
        lost = 0
        for (round_id,) in old.execute(_KNOWN_IDS):
            if not _copy_round(old, db, round_id):
                _add_blank_round(db, round_id)
                lost += 1
        _replace_table(db)
        db.execute("COMMIT")
    return lost


def _copy_round(old: sqlite3.Connection, db: sqlite3.Connection, round_id: int) -> bool:
    try:
        row = old.execute("SELECT * FROM rounds WHERE id = ?", (round_id,)).fetchone()
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise
    if row is None:
        return False
    try:
        db.execute(f"INSERT INTO rebuilt VALUES ({', '.join('?' * len(row))})", row)
    except sqlite3.IntegrityError:  # Its values are garbled.
        return False
    return True


def _add_blank_round(db: sqlite3.Connection, round_id: int) -> None:
    """One that was paid needs no refund. An open one is set aside by its clock, like any other damaged round."""
    ((finished,),) = db.execute(_BLANK_ROUND, {"id": round_id}).fetchall()
    if finished is not None:
        sql = """INSERT INTO set_aside (round, reason, at_table, refunded) VALUES (?, 'is lost', 0, 1)
                 ON CONFLICT (round) DO NOTHING"""
        db.execute(sql, (round_id,))


def _replace_table(db: sqlite3.Connection) -> None:
    """DROP TABLE would read the damaged page, and fail. So `rounds` is pointed at the pages of `rebuilt` instead."""
    (root,) = db.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'rebuilt'").fetchone()
    (version,) = db.execute("PRAGMA schema_version").fetchone()
    db.execute("PRAGMA writable_schema = ON")
    db.execute("UPDATE sqlite_schema SET rootpage = ? WHERE name = 'rounds'", (root,))
    db.execute("DELETE FROM sqlite_schema WHERE name = 'rebuilt'")
    db.execute(f"PRAGMA schema_version = {version + 1}")  # So that every connection reads the schema again.


def _drop_unused_pages(path: Path) -> None:
    """The old table's pages now belong to nothing, which fails the integrity check."""
    try:
        with closing(_connect(path)) as db:
            db.execute("VACUUM")
    except sqlite3.Error as error:
        log.warning("Play can go on, but `doctor` and `backup` will call the file damaged. VACUUM failed: %s.", error)


def _connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, isolation_level=None)
    db.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
    return db
