"""Exact values in `endless` and `simple`, where every draw has the same odds and only totals matter."""

from collections import Counter
from functools import lru_cache

from bot.core import Mode
from bot.core.engine import compare, dealer_hits


@lru_cache(maxsize=3)
def card_chances(mode: Mode) -> tuple[tuple[int, float], ...]:
    copies = Counter(card.points for card in mode.deck)
    return tuple((points, number / len(mode.deck)) for points, number in copies.items())


@lru_cache(maxsize=4_096)
def stay_value(mode: Mode, total: int, dealer: int) -> float:
    if total > 21:
        return -1.0
    if dealer_hits(dealer, soft=False, hits_soft_17=False):
        return sum(chance * stay_value(mode, total, dealer + points) for points, chance in card_chances(mode))
    return float(compare(mode, total, dealer).point)


def hit_value(mode: Mode, total: int, up: int, limit: int | None = None) -> float:
    return sum(chance * hand_value(mode, total + points, up, limit) for points, chance in card_chances(mode))


@lru_cache(maxsize=16_384)
def hand_value(mode: Mode, total: int, up: int, limit: int | None = None) -> float:
    """A hand's worth when it plays by `limit`, or as well as it can without one."""
    stay = stay_value(mode, total, up)
    if total >= 21 or (limit is not None and total > limit):
        return stay
    hit = hit_value(mode, total, up, limit)
    return max(stay, hit) if limit is None else hit


@lru_cache(maxsize=64)
def game_value(mode: Mode, limit: int | None = None) -> float:
    """The expected net of a whole round, before the deal."""
    cards = card_chances(mode)
    return sum(
        p * q * r * hand_value(mode, first + second, up, limit)
        for first, p in cards
        for second, q in cards
        for up, r in cards
    )
