"""Who may play. Every way to chips or cards goes through `check`."""

from bot.service import players, refusals
from bot.service.context import Caller, Tx
from bot.service.settings import Settings
from bot.store import guilds, holds
from bot.store.accounts import Account


def check(tx: Tx, caller: Caller, account: Account) -> None:
    settings = tx.settings(caller.guild)
    if until := break_ends(tx, caller.user):
        raise refusals.OnBreak(until)
    if account.pending:
        raise refusals.AccountPending(account.pending)
    check_no_season_starting(tx, caller.guild)
    if not in_allowed_channel(caller, settings):
        raise refusals.WrongChannel(settings.channels)
    # Everyone has the role whose id is the server's.
    if settings.roles and not {caller.guild, *caller.roles} & set(settings.roles):
        raise refusals.MissingRole(settings.roles)


def admit_to_round(tx: Tx, caller: Caller, account: Account) -> None:
    """Refuses, or counts the round towards the day's cap."""
    check(tx, caller, account)
    cap = tx.settings(caller.guild).rounds_per_day
    if 0 < cap <= players.rounds_today(tx, account):
        raise refusals.CapReached(cap, tx.midnight)
    players.count_round(tx, account, 1)


def break_ends(tx: Tx, user: int) -> float | None:
    hold = holds.find(tx.db, tx.hashed("break", user), tx.now)
    return hold.until if hold else None


def check_no_season_starting(tx: Tx, guild: int) -> None:
    if guilds.season_progress(tx.db, guild) is not None:
        raise refusals.SeasonStarting


def in_allowed_channel(caller: Caller, settings: Settings) -> bool:
    return not settings.channels or caller.channel in settings.channels or caller.parent_channel in settings.channels


def answers_in_public(tx: Tx, caller: Caller) -> bool:
    """Whether what is not a game may be posted for everyone here."""
    settings = tx.settings(caller.guild)
    return not settings.quiet and in_allowed_channel(caller, settings)
