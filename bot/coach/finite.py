"""Exact values of staying, hitting and doubling in `casino`, where every card that is seen changes the odds.

A raw value counts only the deals in which the dealer has no blackjack, and is not yet divided by their chance. That
lets the hole card be treated as if it were drawn last, and it serves the games with and without a peek alike.
"""

from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from bot.coach.dealer import FURTHER_DECK, POINTS, Dealer, Flags, Floats, Ints, dealer_chances
from bot.coach.draws import Draws, draws_within
from bot.coach.unseen import is_fresh

STAY, HIT, DOUBLE = range(3)

_STAKES = np.array([1, 1, 2])
# Row: the hand's total, with 22 for a bust. Column: the dealer's 17 to 21, and bust.
_PAYOFF = np.sign(np.arange(23)[:, None] - np.array([17, 18, 19, 20, 21, -1])).astype(float)
_HANDS_BEFORE_TABLE = 8


class Conditions(NamedTuple):
    """The shoe, the up card and the dealer's rule: all that a hand's raw values depend on.

    `shoe` still holds the hand and the up card.
    """

    shoe: tuple[int, ...]
    hits_soft_17: bool
    up: int

    @property
    def dealer(self) -> Dealer:
        return Dealer.showing(self.up, self.hits_soft_17)

    def shoe_without(self, *cards: int) -> Ints:
        return np.asarray(self.shoe - np.bincount([self.up, *cards], minlength=11)[1:])


@lru_cache(maxsize=4_096)
def plain_values(conditions: Conditions, hand: tuple[int, ...], peek: bool) -> tuple[float, float, float]:
    """Stay, hit and double. After a peek, they are given that the dealer has no blackjack."""
    shoe, table = conditions.shoe_without(*hand), _table(conditions)
    table.asked += 1
    if table.asked >= _HANDS_BEFORE_TABLE:
        solve_every_hand(conditions)
    if table.values is None:
        raw = solve(conditions.dealer, hand, shoe)[0]
    else:
        raw = table.values[reduce(lambda row, card: int(draws_within(21).after[row, card - 1]), hand, 0)]
    blackjack = conditions.dealer.blackjack_chance(shoe)
    stay, hit, double = (raw / (1 - blackjack) if peek else with_blackjack_losses(raw, blackjack)).tolist()
    return stay, hit, double


def with_blackjack_losses(raw: Floats, blackjack: Floats) -> Floats:
    """Values with no peek, where a dealer's blackjack takes the whole stake."""
    return np.asarray(raw - blackjack[..., None] * _STAKES)


def raw_values_from(conditions: Conditions, card: int) -> Floats:
    """`solve` for a hand of one card."""
    values = _table(conditions).values
    if values is None:
        return solve(conditions.dealer, (card,), conditions.shoe_without(card))
    return np.asarray(values[draws_within(21).counts[:, card - 1] > 0])


def solve(
    dealer: Dealer, hand: tuple[int, ...], shoe: Ints, draws: Draws | None = None, hits: Flags | None = None
) -> Floats:
    """Raw stay, hit and double for the hand (row 0) and all it can grow into, played best or else as `hits` says."""
    draws = draws or draws_within(21 - sum(hand))
    shoes = shoe - draws.counts
    sizes = shoes.sum(axis=1)
    possible = (shoes >= 0).all(axis=1) & (sizes > 0)
    shoes[~possible] = 0
    hard = sum(hand) + draws.points
    totals = hard + 10 * ((hard <= 11) & ((draws.counts[:, 0] > 0) | (1 in hand)))
    stay = np.zeros(len(shoes))
    stay[possible] = (dealer_chances(dealer, shoes[possible]) * _PAYOFF[totals[possible]]).sum(axis=1)

    chances = shoes / np.maximum(sizes, 1)[:, None]
    busting = chances * (draws.after == len(shoes))
    if dealer.completing is not None:
        completing_left = shoes[:, dealer.completing - 1, None] - np.equal(POINTS, dealer.completing)
        busting *= 1 - completing_left / np.maximum(sizes - 1, 1)[:, None]
    hit = -busting.sum(axis=1)
    played = np.append(stay, 0.0)
    double = 2 * (hit + (chances * played[draws.after]).sum(axis=1))

    for row in np.flatnonzero(possible & (sizes == 1) & (totals < 21)):
        grown = (*hand, *np.repeat(POINTS, draws.counts[row]).tolist())
        hit[row], double[row] = _past_the_end(dealer, grown, shoes[row])
        chances[row] = 0
    hit[totals == 21] = double[totals == 21] = -np.inf  # A 21 stays by itself.
    for level in draws.levels:
        hit[level] += (chances[level] * played[draws.after[level]]).sum(axis=1)
        takes_card = hit[level] > stay[level] if hits is None else hits[level]
        played[level] = np.where(takes_card, hit[level], stay[level])
    return np.column_stack([stay, hit, double])


def _past_the_end(dealer: Dealer, hand: tuple[int, ...], last_card: Ints) -> tuple[float, float]:
    """Raw hit and double when the only card unseen is the hole card, so that the next comes from a further deck."""
    if dealer.blackjack_chance(last_card):
        return 0.0, 0.0
    return _on_further_deck(dealer.taking_all(last_card), sum(hand), 1 in hand)


@lru_cache(maxsize=2_048)
def _on_further_deck(dealer: Dealer, hard: int, has_ace: bool) -> tuple[float, float]:
    _, hit, double = solve(dealer, (1, hard - 1) if has_ace else (hard,), FURTHER_DECK)[0].tolist()
    return hit, double


@dataclass
class _Table:
    """A table of every hand's raw values.

    Filling it costs as much as a few dozen single hands, so that waits until these conditions are asked for often.
    """

    asked: int = 0
    values: Floats | None = None


def solve_every_hand(conditions: Conditions) -> None:
    """Make ready for questions about many hands."""
    table = _table(conditions)
    if table.values is None:
        table.values = solve(conditions.dealer, (), conditions.shoe_without())


def _table(conditions: Conditions) -> _Table:
    # A dealt shoe never comes again, and must not push out the fresh ones, which do.
    return _fresh_table(conditions) if is_fresh(conditions.shoe) else _dealt_table(conditions)


@lru_cache(maxsize=160)
def _fresh_table(conditions: Conditions) -> _Table:
    return _Table()


@lru_cache(maxsize=10)
def _dealt_table(conditions: Conditions) -> _Table:
    return _Table()
