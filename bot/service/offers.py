"""What a solo result offers next: a bet that the player can make, and the round amounts on either side of it."""

from bot.service import access, daily
from bot.service.context import Tx
from bot.service.settings import Settings
from bot.service.views import Offer
from bot.store.accounts import Account

_ROUND_AMOUNTS = (1, 2, 5, *(step * 10**power for power in range(9) for step in (10, 25, 50)))


def steps(settings: Settings, funds_tenths: int) -> list[int]:
    """The limits themselves are steps too."""
    most = min(settings.max_bet, funds_tenths // 10)
    amounts = {settings.min_bet, settings.max_bet, *_ROUND_AMOUNTS}
    return sorted(amount for amount in amounts if settings.min_bet <= amount <= most)


def offer(tx: Tx, account: Account, wanted: int, limit: int | None) -> Offer:
    """The `wanted` bet if it is possible. Otherwise the next step down, or the smallest, or 0."""
    settings = tx.settings(account.guild)
    possible, bet = steps(settings, account.chips_tenths), wanted
    affordable = wanted * 10 <= account.chips_tenths
    if not (affordable and settings.allows_bet(wanted)):
        bet = max((step for step in possible if step < wanted), default=min(possible, default=0))
    short = not affordable or not possible
    has_daily = short and settings.daily_chips > 0 and not access.break_ends(tx, account.user or 0)
    collected = daily.is_collected(tx, account)
    return Offer(
        bet=bet,
        limit=limit,
        less=max((step for step in possible if step < bet), default=None),
        more=min((step for step in possible if step > bet), default=None),
        short_of_chips=short,
        daily_now=has_daily and not collected,
        daily_at=tx.midnight if has_daily and collected else None,
    )
