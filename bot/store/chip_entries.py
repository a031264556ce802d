"""Where chips came from: the ledger by player and by source, for statements and the owner's report.

The ledger has no index by account, and nearly all of it is hands, which the scores add up already. So a trigger copies
only its other rows to `chip_entries`, and two more keep each server's sums in `chip_totals`. A reset starts an
account's entries again, as it does its score. Its entries and its score's net always add up to its chips and stakes.
A forgotten account has none: a prize that reaches it later is out of circulation.

An entry has the id of its ledger row. Id 0 is an opening balance: that of a reset, or the `earlier` one that an upgrade
leaves, until `read_old_entries` has shared it out among its sources.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store import Db, Lock, config

# Sources besides the ledger's kinds.
HANDS, EARLIER = "hands", "earlier"

_OLD_ENTRIES_BEFORE = "entries_before"  # In `meta`, until all have been read: a ledger id, or empty at first.
_ROWS_SEARCHED, _OLD_ENTRIES_AT_ONCE = 10_000, 200


class Entry(NamedTuple):
    """One change to a player's chips."""

    id: int
    at: float
    source: str
    tenths: int


class OldEntry(NamedTuple):
    """An entry that is in the ledger from before the upgrade, with its account and the lock that guards it."""

    account: int
    guild: int
    lock: Lock
    entry: Entry


def by_source(db: Db, account: int) -> dict[str, int]:
    """What a player has had from each source, in tenths."""
    sql = f"""SELECT source, sum(amount) FROM chip_entries WHERE account = :id GROUP BY source
              UNION ALL SELECT '{HANDS}', net FROM scores WHERE account = :id AND span = 0"""
    return dict(db.execute(sql, {"id": account}).fetchall())


def in_server_by_source(db: Db, guild: int) -> dict[str, int]:
    """The same, for all of a server's players together."""
    sql = f"""SELECT source, amount FROM chip_totals WHERE guild = :guild
              UNION ALL SELECT '{HANDS}', net FROM totals WHERE guild = :guild AND span = 0 AND period = 0"""
    return dict(db.execute(sql, {"guild": guild}).fetchall())


def latest(db: Db, account: int, since_round: int, most: int) -> list[Entry]:
    """A player's newest entries and paid hands, newest first."""
    entries = f"""SELECT id, at, source, amount FROM chip_entries
                  WHERE account = :id AND source != '{EARLIER}' AND amount != 0 ORDER BY id DESC LIMIT :most"""
    hands = f"""SELECT l.id, l.at, '{HANDS}', l.chips + l.staked FROM seats t CROSS JOIN ledger l
                WHERE t.account = :id AND t.round > :since AND t.net != 0
                AND l.round = t.round AND l.account = t.account AND l.kind = 'payout'
                ORDER BY t.round DESC LIMIT :most"""
    values = {"id": account, "since": since_round, "most": most}
    return sorted((Entry(*row) for sql in (entries, hands) for row in db.execute(sql, values)), reverse=True)[:most]


def read_old_entries(db: Db) -> tuple[list[OldEntry], int] | None:
    """The next few from before the upgrade, newest first, and the id to go on below. None once all have been read."""
    if (stored := config.meta_text(db, _OLD_ENTRIES_BEFORE)) is None:
        return None
    before = int(stored or db.execute("SELECT coalesce(max(id), 0) + 1 FROM ledger").fetchone()[0])
    sql = """SELECT a.id, a.guild, a."user", l.id, l.at, l.kind, l.chips + l.staked FROM ledger l CROSS JOIN accounts a
             WHERE l.id >= ? AND l.id < ? AND l.kind NOT IN ('stake', 'payout') AND a.id = l.account
             AND a."user" IS NOT NULL ORDER BY l.id DESC LIMIT ?"""
    rows = db.execute(sql, (before - _ROWS_SEARCHED, before, _OLD_ENTRIES_AT_ONCE))
    found = [OldEntry(account, guild, Lock.of(guild, user), Entry(*entry)) for account, guild, user, *entry in rows]
    return found, found[-1].entry.id if len(found) == _OLD_ENTRIES_AT_ONCE else before - _ROWS_SEARCHED


def add_old_entries(db: Db, found: Sequence[OldEntry]) -> None:
    """Move each out of its account's `earlier` balance. Doing it twice, or after a reset, changes nothing."""
    take = f"DELETE FROM chip_entries WHERE account = ? AND id = 0 AND source = '{EARLIER}' RETURNING amount"
    add = "INSERT INTO chip_entries VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (account, id) DO NOTHING"
    for account, guild, _, entry in found:
        for (earlier,) in db.execute(take, (account,)).fetchall():
            if entry.source == "reset":  # What is left is what the reset gave, and nothing before it counts.
                db.execute(add, (account, 0, guild, entry.at, "start", earlier))
                continue
            is_new = db.execute(add, (account, entry.id, guild, entry.at, entry.source, entry.tenths)).rowcount
            left = earlier - entry.tenths if is_new else earlier
            if left or entry.source != "start":
                db.execute(add, (account, 0, guild, 0.0, EARLIER, left))


def note_old_entries_read(db: Db, down_to: int) -> None:
    if down_to > 1:
        db.execute("UPDATE meta SET value = ? WHERE key = ?", (str(down_to).encode(), _OLD_ENTRIES_BEFORE))
    else:
        db.execute("DELETE FROM meta WHERE key = ?", (_OLD_ENTRIES_BEFORE,))
