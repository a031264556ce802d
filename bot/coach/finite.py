"""Exact values in `casino`, where every card that is seen changes the odds.

Inside this module a value counts only the deals in which the dealer has no blackjack, and is not yet divided by
their chance. That lets the hole card be treated as if it were drawn last.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce
from math import comb, perm

import numpy as np

from bot.coach.dealer import Floats, Ints, dealer_chances
from bot.core.cards import shoe_counts

# Row: the hand's total, with 22 for a bust. Column: the dealer's 17 to 21, and bust.
_PAYOFF = np.sign(np.arange(23)[:, None] - np.array([17, 18, 19, 20, 21, -1])).astype(float)
_STAY, _HIT = 0, 1
_HANDS_BEFORE_TABLE = 8


@dataclass(frozen=True)
class Conditions:
    """All that the values depend on, besides the hand."""

    decks: int
    hits_soft_17: bool
    up: int

    def shoe_without(self, *cards: int) -> Ints:
        full = np.array(list(shoe_counts(self.decks).values()))
        return np.asarray(full - np.bincount([self.up, *cards], minlength=11)[1:])

    def no_blackjack(self, shoes: Ints) -> Floats:
        completing = shoes[..., 10 - self.up] if self.up in (1, 10) else 0
        return np.asarray(1 - completing / shoes.sum(axis=-1))


@dataclass(frozen=True)
class _Draws:
    """Every set of further cards that a hand can take without busting, from none upward by points."""

    counts: Ints
    points: Ints
    after: Ints  # set x card -> the set with that card added; one past the end for a bust.
    levels: tuple[slice, ...]


@lru_cache(maxsize=22)
def _draws(room: int) -> _Draws:
    sets = [(0, 0)]  # Points, and five bits for the count of each value.
    for value in range(1, 11):
        sets = [
            (points + copies * value, code + (copies << 5 * value - 5))
            for points, code in sets
            for copies in range((room - points) // value + 1)
        ]
    points, codes = np.array(sorted(sets)).T
    shifts = np.arange(0, 50, 5)
    order = np.argsort(codes)
    found = np.searchsorted(codes[order], codes[:, None] + (1 << shifts)).clip(max=len(codes) - 1)
    after = np.where(points[:, None] + np.arange(1, 11) <= room, order[found], len(codes))
    edges = np.searchsorted(points, np.arange(room + 2))
    levels = tuple(slice(edges[level], edges[level + 1]) for level in range(room, -1, -1))
    return _Draws(codes[:, None] >> shifts & 31, points, after, levels)


def _solve(conditions: Conditions, hand: tuple[int, ...], shoe: Ints, hits: Ints | None = None) -> Floats:
    """Stay, hit and double for the hand (row 0) and all it can grow into, played best or else as `hits` says."""
    draws = _draws(21 - sum(hand))
    shoes = np.maximum(shoe - draws.counts, 0)
    hard = sum(hand) + draws.points
    totals = hard + 10 * ((hard <= 11) & ((draws.counts[:, 0] > 0) | (1 in hand)))
    stay = (dealer_chances(shoes, conditions.up, conditions.hits_soft_17) * _PAYOFF[totals]).sum(axis=1)

    chances = shoes / shoes.sum(axis=1, keepdims=True)
    still_no_blackjack = conditions.no_blackjack(shoes[:, None, :] - np.eye(10, dtype=np.int64))
    bust = -(chances * still_no_blackjack * (draws.after == len(shoes))).sum(axis=1)
    played = np.append(stay, 0.0)
    double = 2 * (bust + (chances * played[draws.after]).sum(axis=1))
    hit = np.where(totals == 21, -np.inf, bust)  # A 21 stays by itself.
    for level in draws.levels:
        hit[level] += (chances[level] * played[draws.after[level]]).sum(axis=1)
        takes_card = hit[level] > stay[level] if hits is None else hits[level]
        played[level] = np.where(takes_card, hit[level], stay[level])
    return np.column_stack([stay, hit, np.where(totals == 21, -np.inf, double)])


@dataclass
class _Table:
    """Every hand's values. That costs a few dozen single hands, so it waits until these conditions are in use."""

    asked: int = 0
    values: Floats | None = None


@lru_cache(maxsize=160)
def _table(conditions: Conditions) -> _Table:
    return _Table()


@lru_cache(maxsize=16_384)
def plain_values(conditions: Conditions, hand: tuple[int, ...]) -> tuple[float, float, float]:
    """Stay, hit and double, given that the dealer has no blackjack."""
    shoe, table = conditions.shoe_without(*hand), _table(conditions)
    table.asked += 1
    if table.asked < _HANDS_BEFORE_TABLE:
        values = _solve(conditions, hand, shoe)[0]
    else:
        if table.values is None:
            table.values = _solve(conditions, (), conditions.shoe_without())
        values = table.values[reduce(lambda row, card: int(_draws(21).after[row, card - 1]), hand, 0)]
    stay, hit, double = (values / conditions.no_blackjack(shoe)).tolist()
    return stay, hit, double


@lru_cache(maxsize=2_048)
def split_value(conditions: Conditions, card: int, may_double: bool, most_hands: int) -> float:
    """The total over all hands, when each plays as it would unsplit and every new pair is split again.

    With play fixed, other hands matter to a hand only through their second cards being of the pair or not.
    "Not of the pair" is "any card" less "of the pair", so shoes short of 0 to 4 more pair cards cover every case.
    """
    seconds = _draws(21 - card).after[0]
    if card == 1:
        most_hands, hits, first_moves = 2, None, np.full(10, _STAY)
    else:
        unsplit = _solve(conditions, (card,), conditions.shoe_without(card))
        hits = (unsplit[:, _HIT] > unsplit[:, _STAY]).astype(np.int64)
        first_moves = unsplit[seconds, : 3 if may_double else 2].argmax(axis=1)

    start = conditions.shoe_without(card, card)
    any_second, other_second = np.zeros(2 * most_hands), np.zeros(2 * most_hands)
    for gone in range(min(2 * most_hands - 4, int(start[card - 1])) + 1):
        shoe = conditions.shoe_without(*[card] * (2 + gone))
        chance = perm(int(start[card - 1]), gone) / perm(int(start.sum()), gone)
        shares = chance * shoe / shoe.sum() * _solve(conditions, (card,), shoe, hits)[seconds, first_moves]
        any_second[gone], other_second[gone] = shares.sum(), shares.sum() - shares[card - 1]

    def given(values: Floats, pairs: int, others: int) -> float:
        return float(sum((-1) ** more * comb(others, more) * values[pairs + more] for more in range(others + 1)))

    total = sum(
        others * given(other_second, pairs, others - 1) + free * given(any_second, pairs, others)
        for pairs, others, free in _second_cards(0, 0, most_hands)
    )
    return float(total / conditions.no_blackjack(start))


def _second_cards(pairs: int, others: int, most_hands: int) -> Iterator[tuple[int, int, int]]:
    """Each way the second cards can fall: how many pair up, how many do not, and the hands left at the cap."""
    hands = 2 + pairs
    if hands in (most_hands, others):
        yield pairs, others, hands - others
    else:
        yield from _second_cards(pairs + 1, others, most_hands)
        yield from _second_cards(pairs, others + 1, most_hands)
