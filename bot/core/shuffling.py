"""When a lasting shoe is shuffled before a round."""

from bot.core.cards import DECK

MAX_BET_SPREAD = 8


def cut_card(decks: int) -> int:
    """How many cards must be gone for a shuffle: three quarters of the shoe, or half of one or two decks."""
    size = decks * len(DECK)
    return size // 2 if decks <= 2 else size * 3 // 4


def shuffle_is_due(decks: int, cards_gone: int) -> bool:
    return cards_gone >= cut_card(decks)


def stake_brings_shuffle(stake: int, smallest_stake: int) -> bool:
    """Whether a player raises too far above their smallest stake in this shoe, so that scouting it would pay.

    For one who joined in mid-shoe the smallest is the table minimum. After a stake of 0, any other is too far.
    """
    return stake > MAX_BET_SPREAD * smallest_stake
