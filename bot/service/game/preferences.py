"""What a player's solo hands remember: their last bet, and whether they play in private."""

from bot.core.chips import in_tenths
from bot.service.context import Tx
from bot.store import accounts
from bot.store.accounts import Account

# `start` repeats a bet only if the player has more than this many times as much.
_BETS_IN_HAND = 10


def opening_bet(tx: Tx, account: Account) -> str | None:
    """The bet for a `start` that names none. None is the table minimum."""
    bet = account.last_bet
    if bet is None or not tx.settings(account.guild).allows_bet(bet):
        return None
    return str(bet) if in_tenths(bet) * _BETS_IN_HAND < account.chips_tenths else None


def next_bet(tx: Tx, account: Account, played_for: int) -> int:
    """The bet to offer after a hand. Only someone who chose to play for nothing goes on doing so."""
    return played_for or (0 if account.last_bet == 0 else tx.settings(account.guild).min_bet)


def remember_bet(tx: Tx, account: Account, bet: int) -> Account:
    """Store the player's last bet, unless it is a 0 that was all they could afford."""
    is_forced = not bet and account.chips_tenths < in_tenths(tx.settings(account.guild).min_bet)
    if is_forced or bet == account.last_bet:
        return account
    accounts.set_last_bet(tx.db, account.id, bet)
    return account._replace(last_bet=bet)


def remember_privacy(tx: Tx, account: Account, asked: bool | None) -> bool:
    """Whether to deal in private: as asked now, or else as last asked, or else as the server has it."""
    if asked is None:
        chosen = account.plays_in_private
        return tx.settings(account.guild).private_hands if chosen is None else bool(chosen)
    if asked != account.plays_in_private:
        accounts.set_plays_in_private(tx.db, account.id, private=asked)
    return asked
