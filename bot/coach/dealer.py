"""The dealer's chances from a finite shoe, for many shoes at once.

The chance of drawing a given set of cards does not depend on their order. So the hands on which the dealer draws
are listed once, as sets with a count of orders, and each shoe is then a product of falling factorials: in
logarithms, one matrix multiplication. A second one adds the card that ends the hand.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bot.core.cards import shoe_counts
from bot.core.engine import dealer_hits
from bot.core.rules import DEALER_STAYS_ON

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

POINTS = np.arange(1, 11)
FURTHER_DECK = np.array(list(shoe_counts(1).values()))

_RESULTS = 6  # 17 to 21, and a bust.
# Whether the dealer draws, by: hits soft 17, is soft, total.
_DRAWS = np.array(
    [[[dealer_hits(total, soft, rule) for total in range(23)] for soft in (False, True)] for rule in (False, True)]
)
_NEVER = -60.0  # Stands for the logarithm of 0: it can be multiplied by 0, and e**-60 is far below rounding.
_BLOCK = 64  # Shoes per multiplication, so that the intermediate matrix stays in the processor's cache.


@dataclass(frozen=True, slots=True)
class Dealer:
    """The dealer's known cards, with aces as 1. With `hole_unseen`, the hole card is one of the shoe's."""

    hard: int
    has_ace: bool
    hits_soft_17: bool
    hole_unseen: bool

    @staticmethod
    def showing(up: int, hits_soft_17: bool) -> Dealer:
        return Dealer(up, up == 1, hits_soft_17, hole_unseen=True)

    def taking_all(self, shoe: Ints) -> Dealer:
        has_ace = self.has_ace or bool(shoe[0])
        return Dealer(self.hard + int(shoe @ POINTS), has_ace, self.hits_soft_17, hole_unseen=False)

    @property
    def completing(self) -> int | None:
        """The hole card that would make a blackjack."""
        return 11 - self.hard if self.hole_unseen and self.hard in (1, 10) else None

    def blackjack_chance(self, shoes: Ints) -> Floats:
        if self.completing is None:
            return np.zeros(shoes.shape[:-1])
        return np.asarray(shoes[..., self.completing - 1] / np.maximum(shoes.sum(axis=-1), 1))


@dataclass(frozen=True)
class _Hands:
    """The sets of cards on which the dealer draws again.

    Each factor of a set's chance is (cards left of `kind`) - `taken`; kind 10 is the whole shoe.
    """

    kind: Ints
    taken: Ints
    powers: Floats  # factor x set: 1 multiplies, -1 divides.
    endings: Floats  # set x (last card, result). An eleventh "card" takes away the copies that the set itself holds.


def dealer_chances(dealer: Dealer, shoes: Ints) -> Floats:
    """For each shoe (ten counts, ace first), the chances of 17 to 21 and of a bust. Blackjack is the rest."""
    total, drawing = _total_and_drawing(dealer, np.array(dealer.hard), np.array(dealer.has_ace))
    if not drawing:
        return np.tile(np.eye(_RESULTS)[total - DEALER_STAYS_ON], (len(shoes), 1))
    hands = _hands(dealer)
    factors = np.column_stack([shoes, shoes.sum(axis=1)])[:, hands.kind] - hands.taken
    logs = np.where(factors > 0, np.log(np.maximum(factors, 1)), np.where(hands.kind < 10, _NEVER, 0.0))
    endings = np.empty((len(shoes), 11 * _RESULTS))
    for start in range(0, len(shoes), _BLOCK):
        block = logs[start : start + _BLOCK] @ hands.powers
        endings[start : start + _BLOCK] = np.exp(block, out=block) @ hands.endings
    copies = np.column_stack([shoes, np.ones(len(shoes))])
    chances: Floats = (copies[:, None, :] @ endings.reshape(-1, 11, _RESULTS))[:, 0]

    # A dealer who has not finished within a shoe holds all of it, and goes on with a further deck.
    short = np.flatnonzero(dealer.hard + shoes @ POINTS < DEALER_STAYS_ON)
    if len(short):
        unfinished = 1 - chances[short].sum(axis=1) - dealer.blackjack_chance(shoes[short])
        chances[short] += unfinished[:, None] * [_from_further_deck(dealer.taking_all(shoe)) for shoe in shoes[short]]
    return chances


@lru_cache(maxsize=64)
def _from_further_deck(dealer: Dealer) -> Floats:
    return np.asarray(dealer_chances(dealer, FURTHER_DECK[None])[0])


def _total_and_drawing(dealer: Dealer, hard: Ints, has_ace: Flags) -> tuple[Ints, Flags]:
    """The totals of these hands, with 22 for any bust, and whether the dealer takes a card on each."""
    soft = ((hard <= 11) & has_ace).astype(np.int64)
    totals = np.minimum(hard + 10 * soft, 22)
    return totals, _DRAWS[int(dealer.hits_soft_17), soft, totals]


@lru_cache(maxsize=96)
def _hands(dealer: Dealer) -> _Hands:
    # A set of drawn cards is one integer with four bits for each value, aces lowest.
    cards, hard, orders = np.array([0]), np.array([dealer.hard]), np.array([1.0])
    sets: list[Ints] = []
    endings: list[Floats] = []
    while len(cards):
        next_cards, next_hard = cards[:, None] + (1 << 4 * POINTS - 4), hard[:, None] + POINTS
        totals, drawing = _total_and_drawing(dealer, next_hard, (next_cards & 15 > 0) | dealer.has_ace)
        done = ~drawing
        if dealer.hole_unseen and not sets:
            done &= totals != 21  # A 21 in two cards is a blackjack.
        results = done[:, :, None] & (totals[:, :, None] == DEALER_STAYS_ON + np.arange(_RESULTS))
        sets.append(cards)
        endings.append(np.where(results, orders[:, None, None], 0.0))
        cards, first, same = np.unique(next_cards[drawing], return_index=True, return_inverse=True)
        hard, orders = next_hard[drawing][first], np.bincount(same, orders[np.nonzero(drawing)[0]])

    counts, by_card = np.concatenate(sets)[:, None] >> np.arange(0, 40, 4) & 15, np.concatenate(endings)
    held = counts[:, None, :] @ by_card
    counts = np.column_stack([counts, counts.sum(axis=1) + 1])  # The last card is drawn from the shoe too.
    kind, taken = np.nonzero(np.arange(counts.max()) < counts.max(axis=0)[:, None])
    powers = np.where(counts.T[kind] > taken[:, None], np.where(kind < 10, 1.0, -1.0)[:, None], 0.0)
    return _Hands(kind, taken, powers, np.concatenate([by_card, -held], axis=1).reshape(len(counts), -1))
