"""The day's free chips."""

from bot.core.chips import in_tenths
from bot.service import refusals
from bot.service.accounts import access, players
from bot.service.context import Caller, Tx
from bot.service.news import Daily
from bot.store import accounts, ledger
from bot.store.accounts import Account


def is_collected(tx: Tx, account: Account) -> bool:
    """A day that a wrong clock stored ahead of today does not count."""
    return account.daily_day == tx.day


def claim(tx: Tx, caller: Caller) -> Daily:
    settings, account = tx.settings(caller.guild), players.caller_account(tx, caller)
    access.check(tx, caller, account)
    if not settings.daily_chips:
        raise refusals.NoDailyChips
    if is_collected(tx, account):
        raise refusals.DailyCollected(tx.midnight)
    accounts.set_daily_day(tx.db, account.id, tx.day)
    ledger.post(tx.db, tx.now, account.id, "daily", in_tenths(settings.daily_chips))
    return Daily(settings, account.chips_tenths + in_tenths(settings.daily_chips), tx.midnight)
