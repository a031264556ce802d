"""Taking a break, and having one's data deleted. Both hold in every server."""

from bot.service.accounts import daily, players
from bot.service.context import Caller, Tx
from bot.service.game import damage, withdrawal
from bot.service.game.contests import cup
from bot.store import accounts, admin_log, challenges, holds, imports
from bot.store.holds import Hold
from bot.store.periods import DAY_SECONDS

BREAK_DAYS = {"day": 1, "week": 7, "month": 30}


@damage.retry_without_damaged_rounds()
def take_break(tx: Tx, caller: Caller, length: str) -> float:
    """Lock the caller out. Returns when the break ends."""
    for account in accounts.of_user(tx.db, caller.user):
        withdrawal.withdraw(tx, account)
    withdrawal.end_duels(tx, caller.user)
    return _hold(tx, tx.hashed("break", caller.user), tx.now + BREAK_DAYS[length] * DAY_SECONDS)


@damage.retry_without_damaged_rounds()
def forget(tx: Tx, caller: Caller) -> bool:
    """Delete the caller's data. False if the rest must wait for a shared round to settle."""
    complete = True
    for account in accounts.of_user(tx.db, caller.user):
        _hold(tx, tx.hashed("forgotten", caller.user), tx.now + players.REMEMBERED_DAYS * DAY_SECONDS)
        withdrawal.withdraw(tx, players.renamed(tx, account, ""))  # So that nothing is redrawn with their name.
        cup.forget(tx, account)
        account = accounts.get(tx.db, account.id)
        if daily.is_collected(tx, account):
            holds.save(tx.db, tx.hashed("daily", caller.user, account.guild), Hold(tx.midnight, 0), tx.now)
        if played := players.rounds_today(tx, account):
            holds.save(tx.db, tx.hashed("played", caller.user, account.guild), Hold(tx.midnight, played), tx.now)
        if (tried := challenges.latest_try(tx.db, account.id)) and tried.day == tx.day:
            holds.save(tx.db, tx.hashed("challenge", caller.user, account.guild), Hold(tx.midnight, 0), tx.now)
        tx.effects.next_expiry = tx.midnight
        complete &= players.once_settled(tx, account, "forget")
    withdrawal.end_duels(tx, caller.user)
    imports.drop_user(tx.db, caller.user)
    admin_log.unlink_admin(tx.db, caller.user)
    tx.effects.erased = True
    return complete


def purge_expired(tx: Tx) -> None:
    """Delete what is kept only for a time."""
    tx.effects.next_expiry = min(filter(None, (holds.purge(tx.db, tx.now), imports.purge(tx.db, tx.now))), default=None)


def _hold(tx: Tx, hashed: bytes, until: float) -> float:
    """Place a hold, but never shorten one. Returns its end."""
    if (present := holds.find(tx.db, hashed, tx.now)) and present.until >= until:
        return present.until
    holds.save(tx.db, hashed, Hold(until, 0), tx.now)
    tx.effects.next_expiry = until
    return until
