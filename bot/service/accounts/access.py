"""Who may play. Every way to chips or cards goes through `check`."""

from bot.service import refusals
from bot.service.accounts import players
from bot.service.context import Caller, Tx
from bot.service.discord_ids import created_at
from bot.service.settings import Settings
from bot.store import accounts, bars, guilds, holds, imports
from bot.store.accounts import Account
from bot.store.periods import DAY_SECONDS


def check(tx: Tx, caller: Caller, account: Account | None) -> None:
    """Refuse someone who may not play here. Only a player who is challenged can still be without an `account`."""
    settings = tx.settings(caller.guild)
    check_no_break(tx, caller.user)
    barred = (
        account.barred if account else bars.exists(tx.db, caller.guild, tx.hashed("bar", caller.user, caller.guild))
    )
    if barred:
        raise refusals.Barred
    if account and account.pending:
        raise refusals.AccountPending(account.pending)
    check_no_season_starting(tx, caller.guild)
    if settings.emptied_lists:
        raise refusals.PlayClosed
    if not in_allowed_channel(caller, settings):
        raise refusals.WrongChannel(settings.channels)
    # Everyone has the role whose id is the server's.
    if settings.roles and not {caller.guild, *caller.roles} & set(settings.roles):
        raise refusals.MissingRole(settings.roles)
    if settings.min_account_days:
        old_enough = created_at(caller.user) + settings.min_account_days * DAY_SECONDS
        if old_enough > tx.now:
            raise refusals.AccountTooNew(settings.min_account_days, old_enough)


def admitted(tx: Tx, caller: Caller) -> Account:
    """The caller's account, opened if they are new. Refuses someone who may not play here."""
    account = players.caller_account(tx, caller)
    check(tx, caller, account)
    return account


def may_play(tx: Tx, player: Caller) -> bool:
    """The same check, for someone else. It stores nothing, and does not say why."""
    try:
        check(tx, player, accounts.find(tx.db, player.guild, player.user))
    except refusals.Refusal:
        return False
    return True


def admit_to_round(tx: Tx, caller: Caller, account: Account) -> None:
    """Refuses, or counts the round towards the day's cap."""
    check(tx, caller, account)
    cap = tx.settings(caller.guild).rounds_per_day
    if 0 < cap <= players.rounds_today(tx, account):
        raise refusals.CapReached(cap, tx.midnight)
    players.count_round(tx, account, 1)


def check_not_barred(tx: Tx, caller: Caller) -> None:
    """Refuse only a barred player. It is for bringing a shared game's message down, which is no play."""
    if (account := accounts.find(tx.db, caller.guild, caller.user)) and account.barred:
        raise refusals.Barred


def check_no_break(tx: Tx, user: int) -> None:
    if until := break_ends(tx, user):
        raise refusals.OnBreak(until)


def break_ends(tx: Tx, user: int) -> float | None:
    hold = holds.find(tx.db, tx.hashed("break", user), tx.now)
    return hold.until if hold else None


def check_no_season_starting(tx: Tx, guild: int) -> None:
    if guilds.season_progress(tx.db, guild) is not None:
        raise refusals.SeasonStarting


def check_no_import(tx: Tx, guild: int) -> None:
    """Refuse another import, or an admin's other change to balances, while an import is under way."""
    if any(each.guild == guild for each in imports.under_way(tx.db)):
        raise refusals.ImportUnderWay


def in_allowed_channel(caller: Caller, settings: Settings) -> bool:
    if "channels" in settings.emptied_lists:
        return False
    return not settings.channels or caller.channel in settings.channels or caller.parent_channel in settings.channels


def answers_in_public(caller: Caller, settings: Settings) -> bool:
    """Whether what is not a game may be posted for everyone here."""
    return not settings.quiet and in_allowed_channel(caller, settings)
