"""The shoe for the next round: a fresh one, or where the owner has chosen it, the one that lasts."""

from collections.abc import Sequence

from bot.core import Card, Mode
from bot.core.shoe import ShoeSpec
from bot.core.shuffling import shuffle_is_due, stake_brings_shuffle
from bot.service.settings import Settings
from bot.store.rounds import LastingShoe, RoundRow, SeatRow, Shuffle


def next_shoe(
    settings: Settings, mode: Mode, secret: bytes, seeds: Sequence[str], seats: Sequence[SeatRow], last: RoundRow | None
) -> tuple[ShoeSpec, LastingShoe | None]:
    """The shoe to deal from. `last` is the round before, at this table or in this run of solo hands."""
    gone: tuple[Card, ...] = ()
    lasting = None
    if settings.lasting_shoe and mode.game.finite_shoe:
        stakes = {seat.account.id: seat.bet for seat in seats}
        shuffle = _why_shuffle(settings, stakes, last)
        if shuffle is None and last and last.lasting:
            gone, smallest = (*last.shoe.gone, *last.cards), dict(last.lasting.smallest_stakes)
            for account, stake in stakes.items():
                smallest[account] = min(stake, smallest.get(account, settings.min_bet))
            lasting = LastingShoe(last.lasting.id, smallest, None)
        else:
            lasting = LastingShoe(None, stakes, shuffle)
    return ShoeSpec(secret, tuple(seeds), mode, settings.rules.decks, gone), lasting


def coming_shuffle(settings: Settings, stakes: dict[int, int], last: RoundRow | None) -> Shuffle | None:
    """Why the last round's lasting shoe would be shuffled before these bets. None if it has no such shoe."""
    return _why_shuffle(settings, stakes, last) if last and last.lasting and settings.lasting_shoe else None


def _why_shuffle(settings: Settings, stakes: dict[int, int], last: RoundRow | None) -> Shuffle | None:
    if last is None or last.lasting is None:
        return Shuffle.NEW
    if last.rules != settings.rules:
        return Shuffle.RULES
    if shuffle_is_due(last.rules.decks, len(last.shoe.gone) + len(last.cards)):
        return Shuffle.CUT_CARD
    smallest = last.lasting.smallest_stakes
    if any(stake_brings_shuffle(stake, smallest.get(account, settings.min_bet)) for account, stake in stakes.items()):
        return Shuffle.STAKE
    return None
