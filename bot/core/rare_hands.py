"""Which finished hands are worth telling of, and which of two is the rarer."""

from enum import StrEnum, auto
from typing import NamedTuple

from bot.core.cards import Card
from bot.core.rules import Outcome
from bot.core.state import Hand


class Feat(StrEnum):
    """What makes a hand rare."""

    TWENTY_ONE = auto()
    BLACKJACK = auto()
    SUITED_BLACKJACK = auto()
    LONG = auto()  # Five cards or more, and not bust.
    LONG_TWENTY_ONE = auto()
    SIX_SEVEN_EIGHT = auto()
    THREE_SEVENS = auto()


class RareHand(NamedTuple):
    """`rarity` is roughly how many hands it takes to see one. It is good for ranking, but too rough to show."""

    rarity: int
    feat: Feat
    cards: tuple[Card, ...]


_RUNS: dict[tuple[str, ...], tuple[int, Feat]] = {
    ("6", "7", "8"): (700, Feat.SIX_SEVEN_EIGHT),
    ("7", "7", "7"): (5_000, Feat.THREE_SEVENS),
}
_SHORTEST_LONG = 5


def rare_hand(hand: Hand) -> RareHand | None:
    """What is rare about a hand, or None for an everyday one."""
    cards, is_21 = hand.cards, hand.total == 21
    if hand.total > 21 or not (is_21 or len(cards) >= _SHORTEST_LONG):
        return None
    if len(cards) >= _SHORTEST_LONG:
        rarity = 55 * 9 ** (len(cards) - _SHORTEST_LONG)
        return RareHand(5 * rarity, Feat.LONG_TWENTY_ONE, cards) if is_21 else RareHand(rarity, Feat.LONG, cards)
    is_suited = all(card.suit and card.suit == cards[0].suit for card in cards)
    if hand.outcome is Outcome.BLACKJACK:
        return RareHand(84, Feat.SUITED_BLACKJACK, cards) if is_suited else RareHand(21, Feat.BLACKJACK, cards)
    if run := _RUNS.get(tuple(sorted(card.rank for card in cards))):
        return RareHand(run[0] * (16 if is_suited else 1), run[1], cards)
    return RareHand(14, Feat.TWENTY_ONE, cards)
