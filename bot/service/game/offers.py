"""What a solo result offers next: a bet that the player can make, and the round amounts on either side of it."""

from dataclasses import replace

from bot.core.chips import in_tenths, whole_chips
from bot.service.accounts import daily
from bot.service.context import Tx
from bot.service.game import shoes
from bot.service.settings import Settings
from bot.service.views import Offer
from bot.store.accounts import Account
from bot.store.rounds import RoundRow

_ROUND_AMOUNTS = (1, 2, 5, *(step * 10**power for power in range(9) for step in (10, 25, 50)))


def steps(settings: Settings, funds_tenths: int) -> list[int]:
    """The bets that Less and More go through: round amounts, and the limits themselves."""
    most = min(settings.max_bet, whole_chips(funds_tenths))
    amounts = {settings.min_bet, settings.max_bet, *_ROUND_AMOUNTS}
    return sorted(amount for amount in amounts if settings.min_bet <= amount <= most)


def nearest(settings: Settings, funds_tenths: int, wanted: int, limit: int | None = None) -> Offer:
    """The `wanted` bet if it is possible. Otherwise the next step down, or the smallest, or 0."""
    possible, bet = steps(settings, funds_tenths), wanted
    affordable = in_tenths(wanted) <= funds_tenths
    if not (affordable and settings.allows_bet(wanted)):
        bet = max((step for step in possible if step < wanted), default=min(possible, default=0))
    return Offer(
        bet=bet,
        limit=limit,
        less=max((step for step in possible if step < bet), default=None),
        more=min((step for step in possible if step > bet), default=None),
    )


def offer(tx: Tx, last: RoundRow, account: Account, wanted: int, limit: int | None) -> Offer:
    """The next bet, with word of any shuffle that it would bring, and daily chips for a player who has run out."""
    settings = tx.settings(account.guild)
    found = nearest(settings, account.chips_tenths, wanted, limit)
    if shuffle := shoes.coming_shuffle(settings, {account.id: found.bet}, last):
        found = replace(found, shuffle=shuffle)
    if not daily.would_help(tx, account):
        return found
    return replace(found, daily_at=tx.midnight) if daily.is_collected(tx, account) else replace(found, daily_now=True)
