"""What members with Manage Server can do. Every function checks that permission again."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.core.chips import MAX_CHIPS
from bot.service import expiry, players, privacy
from bot.service.context import Caller, Refusal, Tx
from bot.service.settings import Settings
from bot.store import accounts, config, ledger
from bot.store.accounts import Account
from bot.store.ledger import AdminEntry, AdminKind

LOG_PAGE = 5
LONGEST_REASON = 100


@dataclass(frozen=True, slots=True)
class LogPage:
    entries: list[AdminEntry]
    page: int
    more: bool


def settings_of(tx: Tx, caller: Caller) -> Settings:
    if not (caller.guild and caller.manages_guild):
        raise Refusal("You need the Manage Server permission for that.")
    return tx.settings(caller.guild)


def change_settings(tx: Tx, caller: Caller, typed: Mapping[str, str]) -> Settings:
    settings = settings_of(tx, caller).changed(typed)
    config.save_settings_json(tx.db, caller.guild, settings.to_json())
    return settings


def give_chips(tx: Tx, caller: Caller, user: int, name: str, amount: int, reason: str) -> AdminEntry:
    """Give chips, or with a negative amount take them. Staked chips are out of reach."""
    settings_of(tx, caller)
    account = players.account_of(tx, caller.guild, user, name)
    most_taken = min(account.chips_tenths // 10, MAX_CHIPS)
    if not amount or not -most_taken <= amount <= MAX_CHIPS:
        taking = f", or take from -1 to -{most_taken:,}" if most_taken else "; they have none to take"
        raise Refusal(f"Give from 1 to {MAX_CHIPS:,}{taking}. What is staked on a round cannot be taken.")
    if len(reason) > LONGEST_REASON:
        raise Refusal(f"Keep the reason to {LONGEST_REASON} characters.")
    ledger.post(tx.db, tx.now, account.id, "admin", amount * 10)
    return _log(tx, caller, "chips", account, amount * 10, reason)


def log(tx: Tx, caller: Caller, page: int) -> LogPage:
    settings_of(tx, caller)
    entries = ledger.admin_entries(tx.db, caller.guild, page * LOG_PAGE, LOG_PAGE + 1)
    return LogPage(entries[:LOG_PAGE], page, len(entries) > LOG_PAGE)


def reset_token(tx: Tx, caller: Caller, user: int | None) -> int:
    """Goes on the confirming button. It changes with each reset, so that a repeated press does nothing."""
    settings = settings_of(tx, caller)
    return settings.season if user is None else ledger.resets_of(tx.db, caller.guild, _known(tx, caller, user).id)


def reset_player(tx: Tx, caller: Caller, user: int, token: int) -> bool:
    """Returns whether it is complete; otherwise a shared round has yet to settle."""
    _check_token(tx, caller, user, token)
    account = _known(tx, caller, user)
    _log(tx, caller, "reset", account)
    expiry.withdraw(tx, account)
    return privacy.once_settled(tx, accounts.get(tx.db, account.id), "reset")


def new_season(tx: Tx, caller: Caller, token: int) -> Settings:
    _check_token(tx, caller, None, token)
    settings = replace(tx.settings(caller.guild), season=token + 1)
    expiry.clear_guild(tx, caller.guild)
    accounts.start_afresh(tx.db, caller.guild, None, settings.starting_chips * 10, "reset", tx.now)
    config.save_settings_json(tx.db, caller.guild, settings.to_json())
    _log(tx, caller, "season", None)
    return settings


def _check_token(tx: Tx, caller: Caller, user: int | None, token: int) -> None:
    if token != reset_token(tx, caller, user):
        raise Refusal("That reset has already been done. Use `/blackjack-admin reset` for another.")


def _known(tx: Tx, caller: Caller, user: int) -> Account:
    if (account := accounts.find(tx.db, caller.guild, user)) is None:
        raise Refusal("That member has not played here, so there is nothing to reset.")
    return account


def _log(
    tx: Tx, caller: Caller, kind: AdminKind, account: Account | None, tenths: int = 0, reason: str = ""
) -> AdminEntry:
    name, balance = (account.name, account.chips_tenths + tenths) if account else (None, 0)
    entry = AdminEntry(tx.now, caller.name, kind, name, tenths, balance, reason)
    ledger.log_admin(tx.db, caller.guild, caller.user, account.id if account else None, entry)
    return entry
