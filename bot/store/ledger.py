"""The ledger: a row for every movement of chips. A trigger applies each row to its account."""

from typing import Literal

from bot.store import Db, is_sqlite

EntryKind = Literal["start", "daily", "admin", "stake", "payout", "prize", "import"]


def post(
    db: Db,
    now: float,
    account: int,
    kind: EntryKind,
    chips_tenths: int,
    staked_tenths: int = 0,
    round_id: int | None = None,
) -> None:
    sql = "INSERT INTO ledger (at, account, kind, chips, staked, round) VALUES (?, ?, ?, ?, ?, ?)"
    db.execute(sql, (now, account, kind, chips_tenths, staked_tenths, round_id))


def staked_since(db: Db, round_id: int, account: int, since: float) -> int:
    """An account's stake on a round. It reads back from the newest row only as far as `since`."""
    if not is_sqlite(db):  # PostgreSQL has an index for it.
        return staked_on(db, round_id).get(account, 0)
    sql = """SELECT coalesce(sum(staked), 0) FROM ledger WHERE round = ? AND account = ?
             AND id > coalesce((SELECT id FROM ledger WHERE at < ? ORDER BY id DESC LIMIT 1), 0)"""
    return int(db.execute(sql, (round_id, account, since)).fetchone()[0])


def staked_on(db: Db, round_id: int) -> dict[int, int]:
    """Each account's stake on a round. SQLite reads the whole ledger, so keep it for when damage is suspected."""
    sql = "SELECT account, sum(staked) FROM ledger WHERE round = ? GROUP BY account"
    return dict(db.execute(sql, (round_id,)).fetchall())


def is_paid(db: Db, round_id: int) -> bool:
    return db.execute("SELECT 1 FROM ledger WHERE round = ? AND kind = 'payout'", (round_id,)).fetchone() is not None
