"""The value of a split: the total over all hands, when each plays as it would unsplit and every new pair is split.

With play fixed, other hands matter to a hand only through their second cards being of the pair or not.
"Not of the pair" is "any card" less "of the pair", so shoes short of 0 to 4 more pair cards cover every case.
That is exact unless the hands between them run through the shoe, and then it is an estimate. The subtraction
would magnify that error, so a very short shoe is valued with fewer resplits.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import comb, perm

import numpy as np

from bot.coach.dealer import FURTHER_DECK, POINTS, Floats, Ints
from bot.coach.draws import draws_within
from bot.coach.finite import DOUBLE, HIT, STAY, Conditions, raw_values_from, solve, with_blackjack_losses
from bot.core.rules import DEALER_STAYS_ON

_HIGHEST_DRAWING_TOTAL = DEALER_STAYS_ON - 1
_ONE_OF_EACH = np.eye(10, dtype=np.int64)


@dataclass(frozen=True)
class _SecondCard:
    """A hand of one pair card and one more. Each array has a row for each second card."""

    chances: Floats
    raw: Floats  # Stay, hit and double.
    blackjack: Floats

    def values(self, peek: bool) -> Floats:
        return self.raw if peek else with_blackjack_losses(self.raw, self.blackjack)


@lru_cache(maxsize=2_048)
def split_value(conditions: Conditions, card: int, doubling_totals: range, most_hands: int, peek: bool) -> float:
    """`doubling_totals` are those on which a split hand may double."""
    start = conditions.shoe_without(card, card)
    size, pair_cards = int(start.sum()), int(start[card - 1])
    if size < 3:  # Too few for two second cards and the hole card.
        longer = conditions._replace(shoe=tuple((conditions.shoe + FURTHER_DECK).tolist()))
        return split_value(longer, card, doubling_totals, 2, peek)
    most_hands = min(most_hands, 2 + pair_cards)
    while most_hands > 2 and not _lasts_through_resplits(start, card, conditions.up, most_hands):
        most_hands -= 1

    unsplit, split_hands = _second_cards(conditions, card, min(2 * most_hands - 4, pair_cards))
    choices = unsplit.values(peek).copy()
    totals = card + POINTS + 10 * ((card == 1) | (POINTS == 1))
    choices[[total not in doubling_totals for total in totals.tolist()], DOUBLE] = -np.inf
    first_moves = np.full(10, STAY) if card == 1 else choices.argmax(axis=1)

    any_second, other_second = [0.0] * 2 * most_hands, [0.0] * 2 * most_hands
    for gone, hand in enumerate(split_hands):
        chance = perm(pair_cards, gone) / perm(size, gone)
        shares = chance * hand.chances * hand.values(peek)[np.arange(10), first_moves]
        any_second[gone] = float(shares.sum())
        other_second[gone] = any_second[gone] - float(shares[card - 1])

    def given(values: list[float], pairs: int, others: int) -> float:
        return float(sum((-1) ** more * comb(others, more) * values[pairs + more] for more in range(others + 1)))

    total = sum(
        others * given(other_second, pairs, others - 1) + free * given(any_second, pairs, others)
        for pairs, others, free in _ways_to_fall(0, 0, most_hands)
    )
    return float(total / (1 - conditions.dealer.blackjack_chance(start))) if peek else total


def _lasts_through_resplits(shoe: Ints, card: int, up: int, hands: int) -> bool:
    """Whether the shoe holds the other hands' second cards, and then enough for one hand and the dealer."""
    resplits, others = hands - 2, hands - 1
    one_hand = 10 if card == 1 else _HIGHEST_DRAWING_TOTAL + 10 - card
    points = resplits * card + others * 10 + one_hand + _HIGHEST_DRAWING_TOTAL - up
    return bool(shoe.sum() > resplits + hands and shoe @ POINTS > points)


@lru_cache(maxsize=256)
def _second_cards(conditions: Conditions, card: int, most_gone: int) -> tuple[_SecondCard, list[_SecondCard]]:
    """The hand unsplit, and split with 0 to `most_gone` further pair cards out of the shoe."""
    dealer, draws = conditions.dealer, draws_within(21 - card)

    def second_card(pair_cards_out: int, raw: Floats) -> _SecondCard:
        shoe = conditions.shoe_without(*[card] * pair_cards_out)
        return _SecondCard(shoe / shoe.sum(), raw, dealer.blackjack_chance(shoe - _ONE_OF_EACH))

    if card == 1:
        hits, unsplit = np.zeros(len(draws.points), bool), np.zeros((10, 3))
    else:
        values = raw_values_from(conditions, card)
        hits, unsplit = values[:, HIT] > values[:, STAY], values[draws.after[0]]
    # Fixed play reaches few of the sets. Any two cards may also take a third, by doubling.
    kept = draws.reached(hits | (draws.counts.sum(axis=1) < 2))
    draws, hits = draws.only(kept), hits[kept]
    split_hands = [
        second_card(out, solve(dealer, (card,), conditions.shoe_without(*[card] * out), draws, hits)[draws.after[0]])
        for out in range(2, most_gone + 3)
    ]
    return second_card(1, unsplit), split_hands


def _ways_to_fall(pairs: int, others: int, most_hands: int) -> Iterator[tuple[int, int, int]]:
    """Each way the second cards can fall: how many pair up, how many do not, and the hands left at the cap."""
    hands = 2 + pairs
    if hands in (most_hands, others):
        yield pairs, others, hands - others
    else:
        yield from _ways_to_fall(pairs + 1, others, most_hands)
        yield from _ways_to_fall(pairs, others + 1, most_hands)
