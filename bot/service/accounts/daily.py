"""The day's free chips."""

from bot.core.chips import BadBet, in_tenths
from bot.service import refusals
from bot.service.accounts import access
from bot.service.context import Caller, Tx
from bot.service.news import Daily
from bot.store import accounts, ledger
from bot.store.accounts import Account


def is_collected(tx: Tx, account: Account) -> bool:
    """Whether the player has had today's chips. A day that a wrong clock stored ahead of today does not count."""
    return account.daily_day == tx.day


def would_help(tx: Tx, account: Account) -> bool:
    """Whether the player has run out, and the daily chips are a way back for them."""
    settings = tx.settings(account.guild)
    is_broke = account.chips_tenths < in_tenths(settings.min_bet)
    return is_broke and bool(settings.daily_chips) and not (account.barred or access.break_ends(tx, account.user or 0))


def is_waiting(tx: Tx, account: Account) -> bool:
    """Whether the player has run out, and can collect today's."""
    return would_help(tx, account) and not is_collected(tx, account)


def read_bet(tx: Tx, account: Account, typed: str | None, *, staked: int = 0) -> int:
    """A bet from the player's chips and what they have `staked` on it. One who has run out is offered today's."""
    try:
        return tx.settings(account.guild).read_bet(typed, account.chips_tenths + in_tenths(staked))
    except BadBet:
        if not staked and is_waiting(tx, account):
            raise refusals.DailyChipsWaiting from None
        raise


def claim(tx: Tx, caller: Caller) -> Daily:
    settings, account = tx.settings(caller.guild), access.admitted(tx, caller)
    if not settings.daily_chips:
        raise refusals.NoDailyChips
    if is_collected(tx, account):
        raise refusals.DailyCollected(tx.midnight)
    accounts.set_daily_day(tx.db, account.id, tx.day)
    ledger.post(tx.db, tx.now, account.id, "daily", in_tenths(settings.daily_chips))
    return Daily(settings, account.chips_tenths + in_tenths(settings.daily_chips), tx.midnight)
