"""A player's own exits: a break, and being forgotten. Both hold in every server."""

from bot.service import expiry, players
from bot.service.context import Caller, Refusal, Tx
from bot.store import accounts, config, ledger, rounds
from bot.store.accounts import Account
from bot.store.scores import DAY_SECONDS

BREAK_DAYS = {"day": 1, "week": 7, "month": 30}
REMEMBERED_DAYS = 30


def take_break(tx: Tx, caller: Caller, length: str) -> float:
    """Returns when the break ends."""
    if length not in BREAK_DAYS:
        raise Refusal("A break lasts a day, a week or a month. Use `/blackjack break` again.")
    for account in accounts.of_user(tx.db, caller.user):
        expiry.withdraw(tx, account)
    return _hold(tx, tx.hashed("break", caller.user), tx.now + BREAK_DAYS[length] * DAY_SECONDS)


def forget(tx: Tx, caller: Caller) -> bool:
    """Returns whether it is complete; otherwise a shared round has yet to settle."""
    complete = True
    for account in accounts.of_user(tx.db, caller.user):
        _hold(tx, tx.hashed("forgotten", caller.user), tx.now + REMEMBERED_DAYS * DAY_SECONDS)
        expiry.withdraw(tx, account)
        account = accounts.get(tx.db, account.id)
        if account.daily_day >= tx.day:
            _hold(tx, tx.hashed("daily", caller.user, account.guild), tx.midnight)
        if played := players.rounds_today(tx, account):
            _hold(tx, tx.hashed("played", caller.user, account.guild), tx.midnight, played)
        complete &= once_settled(tx, account, "forget")
    ledger.unlink_admin(tx.db, caller.user)
    tx.erased = True
    return complete


def once_settled(tx: Tx, account: Account, action: str) -> bool:
    """Forget or reset a withdrawn player now and return True, or else when their last shared round settles."""
    if account.user is None:
        return True  # An earlier `forget` has just completed.
    action = "forget" if account.pending == "forget" else action
    if rounds.open_ids(tx.db, account.id):
        accounts.set_pending(tx.db, account.id, action)
        return False
    players.complete_pending(tx, account._replace(pending=action))
    return True


def _hold(tx: Tx, hashed: bytes, until: float, value: int = 0) -> float:
    tx.wake_by(until)
    return config.extend_hold(tx.db, hashed, until, value)
