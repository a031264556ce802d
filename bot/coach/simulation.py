"""Playing many rounds: by a limit, as arrays, or by the coach, through the engine."""

from __future__ import annotations

import hashlib
import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bot.coach.odds import Position, best_move, move_values
from bot.core import FairShoe, Mode, Rules, deal, step
from bot.core.engine import dealer_hits
from bot.core.rules import DEALER_STAYS_ON, Outcome

IndexArray = NDArray[np.intp]
Bytes = NDArray[np.uint8]

_CHUNK = 1 << 15  # Small enough for the processor's cache.
_Z95 = 1.96
_ACE = 32  # A casino hand is one byte: its total with aces as 1, plus this if it holds an ace.


@dataclass
class Results:
    """The totals of a simulation.

    Wins, losses and ties count hands, so a split adds several. `nets` counts rounds by net, in tenths of a bet.
    """

    wins: int = 0
    losses: int = 0
    ties: int = 0
    nets: Counter[int] = field(default_factory=Counter)

    def add(self, net_tenths: int, rounds: int) -> None:
        self.nets[net_tenths] += rounds
        if net_tenths > 0:
            self.wins += rounds
        elif net_tenths < 0:
            self.losses += rounds
        else:
            self.ties += rounds

    @property
    def rounds(self) -> int:
        return self.nets.total()

    @property
    def net(self) -> float:
        return sum(net * rounds for net, rounds in self.nets.items()) / 10

    @property
    def mean(self) -> float:
        return self.net / self.rounds

    @property
    def margin(self) -> float:
        """Half the width of the mean's 95% confidence interval."""
        squares = sum((net / 10 - self.mean) ** 2 * rounds for net, rounds in self.nets.items())
        return _Z95 * math.sqrt(squares / max(self.rounds - 1, 1) / self.rounds)

    def share(self, hands: int) -> tuple[float, float]:
        """Those hands' share of all, and half the width of its 95% confidence interval."""
        total = self.wins + self.losses + self.ties
        return hands / total, _Z95 * math.sqrt(hands * (total - hands) / total**3)


OnProgress = Callable[[int], object]


def by_limit(mode: Mode, rules: Rules, limit: int, rounds: int, seed: int, progress: OnProgress = int) -> Results:
    dice, results = np.random.default_rng(seed), Results()
    for size in _chunks(rounds, _CHUNK):
        if mode.game.finite_shoe:
            _play_casino(dice, rules, limit, size, results)
        else:
            _score(_run_to(dice, mode, limit, size), _run_to(dice, mode, DEALER_STAYS_ON - 1, size), mode, results)
        progress(size)
    return results


def by_coach(mode: Mode, rules: Rules, rounds: int, seed: int, progress: OnProgress = int) -> Results:
    secret, results = hashlib.sha256(str(seed).encode()).digest(), Results()
    for size in _chunks(rounds, 500):
        for number in range(results.rounds, results.rounds + size):
            state = deal([1], FairShoe(secret, [str(number)], mode, rules.decks), mode, rules)
            while not state.finished:
                state, _ = step(state, best_move(move_values(Position.of(state.view(), 0))))
            wins, losses, ties = state.seats[0].score
            results.wins += wins
            results.losses += losses
            results.ties += ties
            results.nets[state.seats[0].net_tenths] += 1
        progress(size)
    return results


def _chunks(total: int, size: int) -> Iterator[int]:
    return (min(size, total - done) for done in range(0, total, size))


def _score(player: Bytes, dealer: Bytes, mode: Mode, results: Results) -> None:
    standing = player <= 21
    wins = int(np.count_nonzero(standing & ((dealer > 21) | (player > dealer))))
    ties = int(np.count_nonzero(standing & (player == dealer))) if mode.game.equal_totals is Outcome.TIE else 0
    for net, rounds in ((10, wins), (0, ties), (-10, len(player) - wins - ties)):
        results.add(net, rounds)


@lru_cache(maxsize=8)
def _four_cards(mode: Mode, limit: int) -> Bytes:
    """Row: a total, or 0 for no cards yet. Column: four cards. Value: the total once the limit has taken its share."""
    points = np.array([card.points for card in mode.deck[:13]], np.uint8)
    totals = np.arange(21, dtype=np.uint8)[:, None]
    undealt = totals == 0
    for card in range(4):
        draws = (totals <= limit) | (undealt & (card < 2))
        totals = (totals[:, :, None] + points * draws[:, :, None]).reshape(21, -1)
    return totals


def _run_to(dice: np.random.Generator, mode: Mode, limit: int, size: int) -> Bytes:
    """Final totals from an endless deck, with four cards to each random number."""
    table = _four_cards(mode, limit)
    totals = table[0].take(dice.integers(table.shape[1], size=size))
    drawing = np.flatnonzero(totals <= limit)
    while len(drawing):
        totals[drawing] = reached = table[totals[drawing], dice.integers(table.shape[1], size=len(drawing))]
        drawing = drawing[reached <= limit]
    return np.asarray(totals)


class _Shoes:
    """A fresh shoe for each round, kept as how many cards of each rank are gone: four bits a rank.

    A draw picks any card of a full shoe, and picks again if that copy of its rank is among the gone ones.
    Four bits overflow only if a single round draws sixteen cards of one rank.
    """

    def __init__(self, dice: np.random.Generator, decks: int, size: int) -> None:
        self._dice, self._copies = dice, 4 * decks
        self._gone = np.zeros(size, np.int64)

    def draw(self, rounds: IndexArray | None = None) -> NDArray[np.uint16]:
        """One rank for each of these rounds, or for all."""
        gone = self._gone if rounds is None else self._gone.take(rounds)
        picks = self._dice.integers(13 * self._copies, size=len(gone), dtype=np.uint16)
        copies = picks // 13
        ranks = picks - 13 * copies
        shifts = (4 * ranks).astype(np.int64)
        free = copies >= (gone >> shifts).astype(np.uint16) & 15
        gone += free.astype(np.int64) << shifts
        if rounds is not None:
            self._gone[rounds] = gone
        if len(again := np.flatnonzero(~free)):
            ranks[again] = self.draw(again if rounds is None else rounds[again])
        return ranks


@lru_cache(maxsize=1)
def _casino_tables() -> tuple[IndexArray, Bytes, NDArray[np.bool_]]:
    """A hand after each rank (at hand * 13 + rank), its total, and whether it is soft."""
    hands, points = np.arange(2 * _ACE), np.minimum(np.arange(1, 14), 10)
    hard, aces = hands % _ACE, hands >= _ACE
    after = np.minimum(hard[:, None] + points, _ACE - 1) + _ACE * (aces[:, None] | (points == 1))
    soft = aces & (hard <= 11)
    return after.ravel(), (hard + 10 * soft).astype(np.uint8), soft


def _play_casino(dice: np.random.Generator, rules: Rules, limit: int, size: int, results: Results) -> None:
    after, totals, soft = _casino_tables()
    shoes = _Shoes(dice, rules.decks, size)
    player, dealer = (after.take(after.take(shoes.draw()) * 13 + shoes.draw()) for _ in range(2))
    ours, theirs = totals.take(player) == 21, totals.take(dealer) == 21
    for net, rounds in ((rules.blackjack_tenths, ours & ~theirs), (0, ours & theirs), (-10, theirs & ~ours)):
        results.add(net, int(np.count_nonzero(rounds)))

    # A limit never raises its stake, so a dealer's blackjack costs it the same with a peek or without.
    playing = np.flatnonzero(~(ours | theirs))
    dealer_draws = np.array([dealer_hits(*hand, rules.dealer_hits_soft_17) for hand in zip(totals, soft, strict=True)])
    for hands, draws in ((player, totals <= limit), (dealer, dealer_draws)):
        drawing = playing.compress(draws.take(hands.take(playing)))
        while len(drawing):
            hands[drawing] = reached = after.take(hands.take(drawing) * 13 + shoes.draw(drawing))
            drawing = drawing.compress(draws.take(reached))
    _score(totals.take(player.take(playing)), totals.take(dealer.take(playing)), Mode.CASINO, results)
