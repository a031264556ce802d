"""Sharing a past hand with the channel, a few times a day at most."""

from bot.service.accounts import access
from bot.service.context import Caller, Tx
from bot.service.refusals import AlreadyShared, SharedEnough
from bot.service.stats import history
from bot.service.stats.history import PastRound
from bot.store import holds
from bot.store.holds import Hold

SHARES_A_DAY = 3


def take_share(tx: Tx, caller: Caller, round_id: int) -> PastRound:
    """Count one of the day's shares for this hand of the caller's. The count outlasts `forget`."""
    access.admitted(tx, caller)
    past, shared = history.one(tx, caller, round_id), _shared_today(tx, caller)
    if holds.find(tx.db, tx.hashed("shared", round_id, past.seat), tx.now):
        raise AlreadyShared
    if shared >= SHARES_A_DAY:
        raise SharedEnough(SHARES_A_DAY, tx.midnight)
    _save(tx, caller, past, shared + 1, tx.midnight)
    return past


def give_back_share(tx: Tx, caller: Caller, past: PastRound) -> None:
    """Take a share off the day's count, since Discord did not take its message."""
    _save(tx, caller, past, _shared_today(tx, caller) - 1, tx.now)


def _shared_today(tx: Tx, caller: Caller) -> int:
    hold = holds.find(tx.db, tx.hashed("shares", caller.user, caller.guild), tx.now)
    return hold.value if hold else 0


def _save(tx: Tx, caller: Caller, past: PastRound, shared: int, not_again_until: float) -> None:
    holds.save(tx.db, tx.hashed("shares", caller.user, caller.guild), Hold(tx.midnight, max(0, shared)), tx.now)
    holds.save(tx.db, tx.hashed("shared", past.row.id, past.seat), Hold(not_again_until, 0), tx.now)
    tx.effects.next_expiry = tx.midnight
