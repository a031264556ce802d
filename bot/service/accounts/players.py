"""Accounts: opening one, counting its day's rounds, and resetting or forgetting it."""

from dataclasses import dataclass

from bot.core.chips import in_tenths
from bot.core.shoe import commitment
from bot.service.context import Caller, Tx
from bot.service.settings import Settings
from bot.store import accounts, bars, holds, imports, ledger, rounds
from bot.store.accounts import Account, IdRange, Pending
from bot.store.imports import Balance
from bot.store.periods import DAY_SECONDS

REMEMBERED_DAYS = 30


@dataclass(frozen=True, slots=True)
class Funds:
    """A player's chips, with the settings of their server."""

    settings: Settings
    chips_tenths: int


def account_of(tx: Tx, guild: int, user: int, name: str) -> Account:
    """The player's account under their present name, opened if they are new."""
    take_imported_balance(tx, guild, user)
    account = accounts.find(tx.db, guild, user)
    return renamed(tx, account, name) if account else _open_account(tx, guild, user, name)


def take_imported_balance(tx: Tx, guild: int, user: int) -> None:
    """Set the player's balance now, if an import has yet to. Call it before reading chips that are to change."""
    if guild and (waiting := imports.waiting_balance(tx.db, guild, user)):
        import_id, balance = waiting
        imports.drop_balance(tx.db, import_id, user)
        set_imported_balance(tx, guild, balance)


def set_imported_balance(tx: Tx, guild: int, balance: Balance) -> None:
    """Give a member the balance that a file has for them.

    Until they play, someone new is known by the file's name for them, or by the end of their id.
    """
    user, chips_tenths, name = balance
    if (account := accounts.find(tx.db, guild, user)) is None:
        account = _open_account(tx, guild, user, name or f"…{str(user)[-4:]}")
    accounts.unlist(tx.db, account.id)
    if chips_tenths != account.chips_tenths:
        ledger.post(tx.db, tx.now, account.id, "import", chips_tenths - account.chips_tenths)


def _open_account(tx: Tx, guild: int, user: int, name: str) -> Account:
    opened = accounts.create(tx.db, guild, user, name, tx.new_secret(), tx.run.id)
    ledger.post(tx.db, tx.now, opened, "start", _starting_tenths(tx, guild, user))
    daily, played = (holds.find(tx.db, tx.hashed(kind, user, guild), tx.now) for kind in ("daily", "played"))
    if daily and daily.until == tx.midnight:
        accounts.set_daily_day(tx.db, opened, tx.day)
    if played and played.until == tx.midnight:
        accounts.set_played(tx.db, opened, tx.day, played.value)
    if guild and bars.exists(tx.db, guild, tx.hashed("bar", user, guild)):
        accounts.set_barred(tx.db, opened, barred=True)
    return accounts.get(tx.db, opened)


def caller_account(tx: Tx, caller: Caller) -> Account:
    return account_of(tx, caller.guild, caller.user, caller.name)


def renamed(tx: Tx, account: Account, name: str) -> Account:
    if account.name == name:
        return account
    accounts.rename(tx.db, account.id, name)
    return account._replace(name=name)


def take_secret(tx: Tx, account: Account) -> tuple[bytes, Account]:
    """The secret for a round that is about to be dealt, and the account with another in its place."""
    after = account._replace(salt=tx.new_secret(), hash_run=tx.run.id)
    accounts.set_salt(tx.db, after.id, after.salt, after.hash_run)
    return tx.run.secret(account.salt), after


def next_hash(tx: Tx, account: Account) -> str:
    """The hash of the secret that will deal this player's next hand."""
    return commitment(tx.run.secret(account.salt))


def show_next_hash(tx: Tx, account: Account) -> str:
    """The same, for an answer that shows it. The player may then choose a seed against it."""
    if account.hash_run != tx.run.id:
        accounts.set_salt(tx.db, account.id, account.salt, tx.run.id)
    return next_hash(tx, account)


def funds(tx: Tx, guild: int, user: int) -> Funds:
    """What a player has, or would start with. Stores nothing."""
    if waiting := imports.waiting_balance(tx.db, guild, user):
        return Funds(tx.settings(guild), waiting[1].chips_tenths)
    account = accounts.find(tx.db, guild, user)
    return Funds(tx.settings(guild), account.chips_tenths if account else _starting_tenths(tx, guild, user))


def server_settings(tx: Tx, caller: Caller) -> Settings:
    return tx.settings(caller.guild)


def rounds_today(tx: Tx, account: Account) -> int:
    return account.played_rounds if account.played_day == tx.day else 0


def count_round(tx: Tx, account: Account, change: int) -> None:
    accounts.set_played(tx.db, account.id, tx.day, max(0, rounds_today(tx, account) + change))


def once_settled(tx: Tx, account: Account, action: Pending) -> bool:
    """Forget or reset a withdrawn player now and return True, or else when their last shared round settles."""
    if account.user is None:
        return True  # An earlier `forget` has just completed.
    if account.pending != "forget":
        account = account._replace(pending=action)
        accounts.set_pending(tx.db, account.id, action)
    return complete_pending_if_free(tx, account)


def complete_pending_if_free(tx: Tx, account: Account) -> bool:
    if account.pending is None or rounds.open_ids(tx.db, account.id):
        return False
    chosen = IdRange(account.guild, account.id, account.id)
    if account.pending == "reset":
        accounts.start_afresh(tx.db, chosen, in_tenths(tx.settings(account.guild).starting_chips), "reset", tx.now)
    else:
        erase(tx, chosen)
    return True


def erase(tx: Tx, chosen: IdRange) -> None:
    accounts.start_afresh(tx.db, chosen, 0, "forget", tx.now)
    accounts.unlink(tx.db, chosen)
    tx.effects.erased = True


def forgotten_at(tx: Tx, user: int) -> float | None:
    """When this user last used `forget`, if that was lately."""
    hold = holds.find(tx.db, tx.hashed("forgotten", user), tx.now)
    return hold.until - REMEMBERED_DAYS * DAY_SECONDS if hold else None


def _starting_tenths(tx: Tx, guild: int, user: int) -> int:
    """The chips that a new account gets.

    Someone who has lately been forgotten gets none, unless a season has since given everyone theirs.
    """
    settings, forgotten = tx.settings(guild), forgotten_at(tx, user)
    if forgotten is not None and forgotten >= settings.season_began:
        return 0
    return in_tenths(settings.starting_chips)
