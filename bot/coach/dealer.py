"""The dealer's chances from a finite shoe, for many shoes at once.

The chance of drawing a given set of cards does not depend on their order. So the ways that the dealer can finish
are listed once, as sets with a count of orders, and each shoe is then a product of falling factorials: in
logarithms, one matrix multiplication.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bot.core.engine import dealer_hits

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

_NEVER = -60.0  # Stands for the logarithm of 0: it can be multiplied by 0, and e**-60 is far below rounding.
_BLOCK = 64  # Shoes per multiplication, so that the intermediate matrix stays in the processor's cache.


@dataclass(frozen=True)
class _Finishes:
    """Each factor of a finish's chance is (cards left of `kind`) - `taken`; kind 10 is the whole shoe."""

    kind: Ints
    taken: Ints
    powers: Floats  # factor x finish: 1 multiplies, -1 divides.
    orders: Floats  # finish x result (17 to 21, bust).


def dealer_chances(shoes: Ints, up: int, hits_soft_17: bool) -> Floats:
    """For each shoe (ten counts, ace first), the chances of 17 to 21 and of a bust. Blackjack is the rest."""
    finishes = _finishes(up, hits_soft_17)
    factors = np.column_stack([shoes, shoes.sum(axis=1)])[:, finishes.kind] - finishes.taken
    logs = np.where(factors > 0, np.log(np.maximum(factors, 1)), np.where(finishes.kind < 10, _NEVER, 0.0))
    blocks = (logs[start : start + _BLOCK] @ finishes.powers for start in range(0, len(shoes), _BLOCK))
    return np.concatenate([np.exp(block, out=block) @ finishes.orders for block in blocks])


@lru_cache(maxsize=20)
def _finishes(up: int, hits_soft_17: bool) -> _Finishes:
    # A set of drawn cards is one integer with four bits for each value, aces lowest.
    values = np.arange(1, 11)
    hits = np.array([[dealer_hits(total, soft, hits_soft_17) for total in range(27)] for soft in (False, True)])
    cards, hard, orders = np.array([0]), np.array([up]), np.array([1.0])
    ends: list[tuple[Ints, Ints, Floats]] = []
    while len(cards):
        drawn = (cards[:, None] + (1 << 4 * values - 4)).ravel()
        cards, first, same = np.unique(drawn, return_index=True, return_inverse=True)
        hard, orders = (hard[:, None] + values).ravel()[first], np.bincount(same, np.repeat(orders, 10))
        soft = (hard <= 11) & ((cards & 15 > 0) | (up == 1))
        totals = hard + 10 * soft
        drawing = hits[soft.astype(int), totals]
        done = ~drawing if ends else ~drawing & (totals != 21)  # A 21 in two cards is a blackjack.
        ends.append((cards[done], np.minimum(totals[done], 22) - 17, orders[done]))
        cards, hard, orders = cards[drawing], hard[drawing], orders[drawing]
    sets, results, ways = map(np.concatenate, zip(*ends, strict=True))
    counts = sets[:, None] >> np.arange(0, 40, 4) & 15
    counts = np.column_stack([counts, counts.sum(axis=1)])
    kind, taken = np.nonzero(np.arange(counts.max()) < counts.max(axis=0)[:, None])
    powers = np.where(counts.T[kind] > taken[:, None], np.where(kind < 10, 1.0, -1.0)[:, None], 0.0)
    weights = np.zeros((len(sets), 6))
    weights[np.arange(len(sets)), results] = ways
    return _Finishes(kind, taken, powers, weights)
