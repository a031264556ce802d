"""Setting balances from a file: a preview, and after Confirm, short steps that go on after a restart."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from bot.service import access, admin, balance_file, players, refusals
from bot.service.balance_file import Balance
from bot.service.context import Caller, Tx
from bot.service.settings import Settings
from bot.store import accounts, imports, ledger
from bot.store.imports import Import
from bot.store.ledger import AdminEntry

BALANCES_A_STEP = 100
PREVIEW_SECONDS = 3_600
_SHOWN = 5


@dataclass(frozen=True, slots=True, kw_only=True)
class Prepared:
    batches: list[str]
    count: int
    total_tenths: int
    first: list[Balance]
    amount_column: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Preview:
    """`first` has the file's first rows, each with what that player holds now, if they have an account."""

    id: int
    settings: Settings
    file: Prepared
    first: list[tuple[Balance, int | None]]


class Confirmed(NamedTuple):
    balances: int
    complete: bool


def prepare(saved: bytes) -> Prepared:
    """Slow, and needs no database: give it to the coach."""
    balances, amount_column = balance_file.read(saved)
    return Prepared(
        batches=[json.dumps(balances[at : at + BALANCES_A_STEP]) for at in range(0, len(balances), BALANCES_A_STEP)],
        count=len(balances),
        total_tenths=sum(each.chips_tenths for each in balances),
        first=balances[:_SHOWN],
        amount_column=amount_column,
    )


def preview(tx: Tx, caller: Caller, file: Prepared) -> Preview:
    settings = admin.settings_of(tx, caller)
    row = Import(caller.interaction, caller.guild, file.count, file.total_tenths, 0, tx.now + PREVIEW_SECONDS)
    imports.add(tx.db, row, file.batches)
    tx.effects.next_expiry = row.expires
    first: list[tuple[Balance, int | None]] = []
    for balance in file.first:
        account = accounts.find(tx.db, caller.guild, balance.user)
        first.append((balance._replace(name=account.name), account.chips_tenths) if account else (balance, None))
    return Preview(id=row.id, settings=settings, file=file, first=first)


def cancel(tx: Tx, caller: Caller, import_id: int) -> Confirmed | None:
    """Returns how it stands if it is too late."""
    admin.settings_of(tx, caller)
    imports.drop_unconfirmed(tx.db, caller.guild, import_id)
    row = imports.get(tx.db, import_id)
    return _standing(tx, row) if row and row.guild == caller.guild else None


def confirm(tx: Tx, caller: Caller, import_id: int) -> Confirmed:
    admin.settings_of(tx, caller)
    row = imports.get(tx.db, import_id)
    if row is None or row.guild != caller.guild:
        raise refusals.ImportExpired
    if not row.confirmed:
        access.check_no_season_starting(tx, caller.guild)
        access.check_no_import(tx, caller.guild)
        if account := accounts.waiting_for_reset(tx.db, caller.guild):  # It would undo their new balance.
            raise refusals.PlayerPending(account.name)
        if not imports.confirm(tx.db, row.id):
            raise refusals.ImportExpired
        entry = AdminEntry(tx.now, caller.name, "import", None, row.balances, row.total_tenths, "")
        ledger.log_admin(tx.db, caller.guild, caller.user, None, entry)
        step(tx, row)
        tx.effects.importing = True
    return _standing(tx, row)


def step(tx: Tx, row: Import) -> None:
    for user, chips_tenths, name in json.loads(imports.take_batch(tx.db, row.id) or "[]"):
        # Until they play, someone new is known by the file's name for them, or by the end of their id.
        account = accounts.find(tx.db, row.guild, user) or players.account_of(
            tx, row.guild, user, name or f"…{str(user)[-4:]}"
        )
        if chips_tenths != account.chips_tenths:
            ledger.post(tx.db, tx.now, account.id, "import", chips_tenths - account.chips_tenths)


def under_way(tx: Tx) -> list[Import]:
    return [each for each in imports.under_way(tx.db) if tx.shards.owns(each.guild)]


def is_done(tx: Tx, import_id: int) -> bool:
    return all(each.id != import_id for each in imports.under_way(tx.db))


def _standing(tx: Tx, row: Import) -> Confirmed:
    return Confirmed(row.balances, is_done(tx, row.id))
