"""The log of what admins did."""

import json
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from bot.store import Db, imports

AdminKind = Literal["chips", "reset", "season", "bar", "unbar", "close", "import", "settings"]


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
    changes: Mapping[str, Sequence[Any]] = MappingProxyType({})  # Each setting, before and after.


def add(db: Db, guild: int, admin: int, account: int | None, entry: AdminEntry) -> None:
    sql = """INSERT INTO admin_log (guild, admin, account, at, admin_name, kind, amount, balance, reason, changes)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""
    amounts = entry.amount_tenths, entry.balance_tenths
    texts = entry.reason, json.dumps(dict(entry.changes))
    db.execute(sql, (guild, admin, account, entry.at, entry.admin_name, entry.kind, *amounts, *texts))


def entries(db: Db, guild: int, skip: int, most: int) -> list[AdminEntry]:
    sql = """SELECT at, admin_name, kind, a.name, amount, balance, reason,
                    CASE WHEN l.id = ? THEN ? ELSE 0 END, changes
             FROM admin_log l LEFT JOIN accounts a ON a.id = l.account
             WHERE l.guild = ? ORDER BY l.id DESC LIMIT ? OFFSET ?"""
    left = imports.balances_left(db, guild)
    importing = _latest_import(db, guild) if left else 0  # A server has one under way at most.
    found = db.execute(sql, (importing, left, guild, most, skip))
    return [AdminEntry._make([*row, json.loads(changes)]) for *row, changes in found]


def _latest_import(db: Db, guild: int) -> int:
    sql = "SELECT coalesce(max(id), 0) FROM admin_log WHERE guild = ? AND kind = 'import'"
    return int(db.execute(sql, (guild,)).fetchone()[0])


def unlink_admin(db: Db, user: int) -> None:
    db.execute("UPDATE admin_log SET admin = NULL, admin_name = '' WHERE admin = ?", (user,))


def resets_of(db: Db, guild: int, account: int) -> int:
    sql = "SELECT count(*) FROM admin_log WHERE guild = ? AND account = ? AND kind = 'reset'"
    return int(db.execute(sql, (guild, account)).fetchone()[0])
