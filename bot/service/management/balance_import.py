"""Setting balances from a file: a preview, and after Confirm, short steps that go on after a restart.

An import takes effect as of Confirm, because every balance is set before anything else touches that player's chips.
Confirm itself sets those of players who are in a game. Anyone else's is set when they next play, by
`players.take_imported_balance`, unless a step gets there first.
"""

import json
import math
from dataclasses import dataclass
from statistics import median_high
from typing import NamedTuple

from bot.core.chips import in_tenths
from bot.service import refusals
from bot.service.accounts import access, players
from bot.service.context import Caller, Tx
from bot.service.game import damage, withdrawal
from bot.service.management import admin, balance_file
from bot.service.management.balance_file import Caveats
from bot.service.settings import Settings
from bot.store import accounts, admin_log, imports
from bot.store.admin_log import AdminEntry
from bot.store.imports import Balance, Import

BALANCES_A_STEP = 100
PREVIEW_SECONDS = 3_600
_STORED_AT_ONCE = 2_000
_SHOWN = 5
LARGEST_DIVISOR = 10**15
_OUT_OF_SCALE = 30  # Times the starting chips.


@dataclass(frozen=True, slots=True, kw_only=True)
class Prepared:
    """A file that is ready to store. Each of `parts` is a list of balances, as JSON."""

    parts: list[str]
    count: int
    total_tenths: int
    first: list[Balance]
    amount_column: str
    caveats: Caveats
    divisor: int
    typical_tenths: int  # The median, leaving out those who have nothing.
    is_own_export: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Preview:
    """What Confirm would do. `first` has the file's first rows, each with what that player holds now, if anything."""

    id: int
    settings: Settings
    file: Prepared
    first: list[tuple[Balance, int | None]]

    @property
    def better_divisor(self) -> int | None:
        """A power of ten that brings the file's fortunes near the starting chips, if they are far above them."""
        times = self.file.typical_tenths / in_tenths(max(self.settings.starting_chips, self.settings.min_bet))
        if self.file.is_own_export or times < _OUT_OF_SCALE:
            return None
        return min(self.file.divisor * int(10 ** round(math.log10(times))), LARGEST_DIVISOR)


class Confirmed(NamedTuple):
    """How an import stands after Confirm."""

    balances: int
    complete: bool


def prepare(saved: bytes, guild: int, bot_user: int, divisor: int = 1) -> Prepared:
    """Read a file. Slow, and needs no database: give it to a worker."""
    balances, amount_column, caveats, is_own = balance_file.read(saved, guild=guild, bot_user=bot_user, divisor=divisor)
    by_user = sorted(balances)  # As they are stored, so that each part writes few pages.
    return Prepared(
        parts=[json.dumps(by_user[at : at + _STORED_AT_ONCE]) for at in range(0, len(by_user), _STORED_AT_ONCE)],
        count=len(balances),
        total_tenths=sum(each.chips_tenths for each in balances),
        first=balances[:_SHOWN],
        amount_column=amount_column,
        caveats=caveats,
        divisor=divisor,
        typical_tenths=median_high([each.chips_tenths for each in balances if each.chips_tenths] or [0]),
        is_own_export=is_own,
    )


def begin_preview(tx: Tx, caller: Caller, file: Prepared) -> Preview:
    """Replace the server's preview. Give each of the file's parts to `store_part` before showing it."""
    settings = admin.require_admin(tx, caller)
    row = Import(caller.interaction, caller.guild, file.count, file.total_tenths, 0, tx.now + PREVIEW_SECONDS)
    _discard_preview(tx, caller.guild)
    imports.add(tx.db, row)
    first: list[tuple[Balance, int | None]] = []
    for balance in file.first:
        account = accounts.find(tx.db, caller.guild, balance.user)
        first.append((balance._replace(name=account.name), account.chips_tenths) if account else (balance, None))
    return Preview(id=row.id, settings=settings, file=file, first=first)


def store_part(tx: Tx, import_id: int, part: str) -> None:
    if not imports.hold_preview(tx.db, import_id, tx.now):
        raise refusals.ImportExpired
    imports.add_balances(tx.db, import_id, part)


def cancel(tx: Tx, caller: Caller, import_id: int) -> Confirmed | None:
    """Discard a preview. Returns how the import stands if it is too late."""
    row = _servers_import(tx, caller, import_id)
    if row and row.confirmed:
        return _standing(tx, row)
    if row and row.expires > tx.now:  # Or else the server's preview is a newer one.
        _discard_preview(tx, caller.guild)
    return None


@damage.retry_without_damaged_rounds()
def confirm(tx: Tx, caller: Caller, import_id: int) -> Confirmed:
    row = _servers_import(tx, caller, import_id)
    if row is None or not (row.confirmed or imports.hold_preview(tx.db, row.id, tx.now)):
        raise refusals.ImportExpired
    if not row.confirmed:
        access.check_no_season_starting(tx, caller.guild)
        access.check_no_import(tx, caller.guild)
        if account := accounts.waiting_for_reset(tx.db, caller.guild):  # It would undo their new balance.
            raise refusals.PlayerPending(account.name)
        imports.confirm(tx.db, row.id)
        entry = AdminEntry(tx.now, caller.name, "import", None, row.balances, row.total_tenths, "")
        admin_log.add(tx.db, caller.guild, caller.user, None, entry)
        set_players_in_games(tx, row)
        step(tx, row)
        tx.effects.importing = True
    return _standing(tx, row)


@damage.retry_without_damaged_rounds()
def set_players_in_games(tx: Tx, row: Import) -> None:
    """Set the balances of those whom a game could pay before they next play. Undealt stakes go back first."""
    for balance in imports.take_balances_of_players_in_games(tx.db, row):
        if (account := accounts.find(tx.db, row.guild, balance.user)) and account.staked_tenths:
            withdrawal.return_undealt_stakes(tx, account)
        players.set_imported_balance(tx, row.guild, balance)


def step(tx: Tx, row: Import) -> None:
    """Set the next few balances."""
    for balance in imports.take_balances(tx.db, row.id, BALANCES_A_STEP):
        players.set_imported_balance(tx, row.guild, balance)
    if row.expires <= tx.now:  # Its time to be purged came while it was under way.
        tx.effects.next_expiry = tx.now


def under_way(tx: Tx) -> list[Import]:
    return [each for each in imports.under_way(tx.db) if tx.shards.owns(each.guild)]


def is_done(tx: Tx, import_id: int) -> bool:
    return all(each.id != import_id for each in imports.under_way(tx.db))


def _servers_import(tx: Tx, caller: Caller, import_id: int) -> Import | None:
    admin.require_admin(tx, caller)
    row = imports.get(tx.db, import_id)
    return row if row and row.guild == caller.guild else None


def _discard_preview(tx: Tx, guild: int) -> None:
    imports.discard_preview(tx.db, guild)
    tx.effects.next_expiry = tx.now


def _standing(tx: Tx, row: Import) -> Confirmed:
    return Confirmed(row.balances, is_done(tx, row.id))
