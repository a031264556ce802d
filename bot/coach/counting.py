"""The Hi-Lo count."""

from __future__ import annotations

from dataclasses import dataclass

from bot.coach.unseen import Unseen
from bot.core import Card
from bot.core.cards import DECK

_TAGS = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)  # Aces, 2 to 9, and ten-value cards.


def hi_lo(card: Card) -> int:
    return _TAGS[card.points - 1]


@dataclass(frozen=True, slots=True)
class Count:
    """The Hi-Lo count of a shoe. `true` is the running count for each deck unseen, and is not rounded."""

    running: int
    true: float

    @staticmethod
    def of(unseen: Unseen) -> Count:
        # Whole decks count to 0, so the cards seen count to the opposite of those left.
        running = -sum(tag * copies for tag, copies in zip(_TAGS, unseen, strict=True))
        return Count(running, running * len(DECK) / max(sum(unseen), 1))
