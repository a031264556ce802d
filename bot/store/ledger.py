"""Every movement of chips, and the log of what admins did. A trigger applies each ledger row to its account."""

from typing import Literal, NamedTuple

from bot.store import Db, imports, is_sqlite

Kind = Literal["start", "daily", "admin", "stake", "payout", "prize", "import"]
AdminKind = Literal["chips", "reset", "season", "bar", "unbar", "close", "import"]


class AdminEntry(NamedTuple):
    """One thing that an admin did.

    For an import, `amount_tenths` is how many balances it has, `balance_tenths` their sum, and `balances_left` how many
    are yet to be set.
    """

    at: float
    admin_name: str
    kind: AdminKind
    player_name: str | None
    amount_tenths: int
    balance_tenths: int
    reason: str
    balances_left: int = 0


def post(
    db: Db, now: float, account: int, kind: Kind, chips_tenths: int, staked_tenths: int = 0, round_id: int | None = None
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


def log_admin(db: Db, guild: int, admin: int, account: int | None, entry: AdminEntry) -> None:
    sql = """INSERT INTO admin_log (guild, admin, account, at, admin_name, kind, amount, balance, reason)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"""
    amounts = entry.amount_tenths, entry.balance_tenths
    db.execute(sql, (guild, admin, account, entry.at, entry.admin_name, entry.kind, *amounts, entry.reason))


def admin_entries(db: Db, guild: int, skip: int, most: int) -> list[AdminEntry]:
    sql = """SELECT at, admin_name, kind, a.name, amount, balance, reason,
                    CASE WHEN l.id = ? THEN ? ELSE 0 END
             FROM admin_log l LEFT JOIN accounts a ON a.id = l.account
             WHERE l.guild = ? ORDER BY l.id DESC LIMIT ? OFFSET ?"""
    left = imports.balances_left(db, guild)
    importing = _latest_import(db, guild) if left else 0  # A server has one under way at most.
    return [AdminEntry(*row) for row in db.execute(sql, (importing, left, guild, most, skip))]


def _latest_import(db: Db, guild: int) -> int:
    sql = "SELECT coalesce(max(id), 0) FROM admin_log WHERE guild = ? AND kind = 'import'"
    return int(db.execute(sql, (guild,)).fetchone()[0])


def unlink_admin(db: Db, user: int) -> None:
    db.execute("UPDATE admin_log SET admin = NULL, admin_name = '' WHERE admin = ?", (user,))


def resets_of(db: Db, guild: int, account: int) -> int:
    sql = "SELECT count(*) FROM admin_log WHERE guild = ? AND account = ? AND kind = 'reset'"
    return int(db.execute(sql, (guild, account)).fetchone()[0])
