"""Hi-Lo indexes: the true counts at which a hand's best move changes, calculated for a set of rules.

The exact coach values each two-card hand on three shoes of full size. One is fresh, one is rich (a true count of about
+10: each deck has five of each of 10 to A, and three of each of 2 to 6), and one is as poor. A parabola through a
move's three values gives its value at any count, and a cell averages its hands as the chart does. The shoes have full
size because a shoe that is dealt down at random is worth, on average, just what the whole of it is.

A true count is rounded down, so the count 3 stands for all from 3 up to 4, and plays what is best at 3.5. An index is
therefore the whole number nearest to where two moves' values cross.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations_with_replacement, pairwise
from statistics import NormalDist

from bot.coach.cells import ACE, CELLS, Cell, HandKind, rank_name
from bot.coach.counting import Count, hi_lo
from bot.coach.odds import Position, move_values, values_without_resplits
from bot.coach.openings import deal_chance
from bot.coach.unseen import Unseen, fresh_shoe, without
from bot.core import Card, Mode, Move, Rules
from bot.core.cards import ONE_OF_EACH_VALUE
from bot.core.records import Json

COUNTS = range(-10, 11)
# The cells by up card, since the coach keeps its work on only a few up cards at once.
IN_ORDER = sorted(CELLS, key=lambda cell: cell.up)

_TWO_CARD_HANDS = list(combinations_with_replacement(ONE_OF_EACH_VALUE, 2))
# To rank the indexes: each count's chance, times a counter's bet at it, from 1 at +1 or under to 8 from +5 up.
_STAKES = [NormalDist(0, 3).pdf(count + 0.5) * min(max(2 * count - 2, 1), 8) for count in COUNTS]
# An index that gains this many smallest bets a round is one that every counter should know.
_MAJOR = 0.000_06
_SHOWN = 21
_HIGHEST_LOW_PAIR = 6


@dataclass(frozen=True, slots=True)
class Index:
    """One change of play by the count.

    From a true count of `count` up, play `at_or_above`, and under it `below`. For insurance `cell` is None.

    `departure` is the one of the two that a fresh shoe does not call for. `worth` is what knowing the index gains a
    counter in an average round, in their smallest bets.
    """

    cell: Cell | None
    count: int
    at_or_above: Move
    below: Move
    departure: Move
    worth: float

    @property
    def is_major(self) -> bool:
        return self.worth >= _MAJOR

    @property
    def is_surrender(self) -> bool:
        """Such an index comes first. The hand's other indexes are for when it does not surrender."""
        return Move.SURRENDER in (self.at_or_above, self.below)

    def move_at(self, true_count: float) -> Move:
        return self.at_or_above if true_count >= self.count else self.below


@dataclass(frozen=True, slots=True)
class Indexes:
    """Every index within `COUNTS` for some rules. `plays` has the most valuable first."""

    rules: Rules
    insurance: Index
    plays: tuple[Index, ...]

    @staticmethod
    def of(rules: Rules, plays: Iterable[Index]) -> Indexes:
        """From `indexes_of` for every cell."""
        (insurance,) = _curves(rules, None).indexes(set(Move))
        return Indexes(rules, insurance, tuple(sorted(plays, key=lambda index: -index.worth)))

    @property
    def most_valuable(self) -> tuple[Index, ...]:
        """The twenty or so plays that are worth most, with every major one among them."""
        return self.plays[: max(_SHOWN, sum(index.is_major for index in self.plays))]

    def to_json(self) -> Json:
        plays = [
            {
                "hand": hand_name(index.cell),
                "up": rank_name(index.cell.up),
                "index": index.count,
                "at_or_above": index.at_or_above.value,
                "below": index.below.value,
            }
            for index in self.plays
            if index.cell
        ]
        return {"insurance": self.insurance.count, "plays": plays}


@lru_cache(maxsize=32)
def indexes(rules: Rules) -> Indexes:
    """Every index for these rules.

    It takes a few seconds the first time. To let other questions in between, use `indexes_of` on each of `IN_ORDER`.
    """
    return Indexes.of(rules, (index for cell in IN_ORDER for index in indexes_of(rules, cell)))


def indexes_of(rules: Rules, cell: Cell) -> list[Index]:
    """One cell's indexes: those for surrender, and those for when the hand does not surrender."""
    curves = _curves(rules, cell)
    surrenders = [index for index in curves.indexes(set(Move)) if index.is_surrender]
    return [*surrenders, *curves.indexes(set(Move) - {Move.SURRENDER})]


def nearest_index(position: Position, available: Collection[Move]) -> Index | None:
    """On a lasting shoe, this hand's index that is closest to the count, among the moves that it can make."""
    curves, count = _curves_of(position), _true_count(position)
    found = curves.indexes(available) if curves else []
    return min(found, key=lambda index: abs(index.count - 0.5 - count), default=None)


def moves_by_the_count(position: Position, available: Collection[Move], chart_move: Move) -> frozenset[Move]:
    """On a lasting shoe, what a counter may rightly play.

    Counters round a true count either way. Some know every index, and some only the major ones.
    """
    curves, count = _curves_of(position), _true_count(position)
    if curves is None or not curves.among(available):
        return frozenset([chart_move])
    learned = [index for index in curves.indexes(available) if index.is_major]
    moves = set()
    for rounded in (math.floor(count), math.ceil(count)):
        departures = [index.departure for index in learned if index.move_at(rounded) is index.departure]
        moves.update([curves.best_at(rounded, available), *(departures or [chart_move])])
    return frozenset(moves)


def hand_name(cell: Cell) -> str:
    """As counters write it: 16, A,7 or 10,10."""
    match cell.kind:
        case HandKind.SOFT:
            return f"A,{cell.total - ACE}"
        case HandKind.PAIR:
            return f"{rank_name(cell.total)},{rank_name(cell.total)}"
    return str(cell.total)


@dataclass(frozen=True, slots=True)
class _Curves:
    """A cell's moves, each with its value on a fresh shoe and at each of `COUNTS`. `chance` is that of its deal."""

    cell: Cell | None
    chance: float
    fresh: dict[Move, float]
    values: dict[Move, list[float]]

    def among(self, available: Container[Move]) -> list[Move]:
        return [move for move in self.values if move in available]

    def best_at(self, count: int, available: Container[Move]) -> Move:
        place = min(max(count, COUNTS[0]), COUNTS[-1]) - COUNTS[0]
        return max(self.among(available), key=lambda move: self.values[move][place])

    def indexes(self, available: Container[Move]) -> list[Index]:
        """Each change of the best of these moves, from the lowest count up."""
        moves = self.among(available)
        best = [(count, self.best_at(count, moves)) for count in COUNTS] if moves else []
        return [self._index(count, above, below) for (_, below), (count, above) in pairwise(best) if above is not below]

    def _index(self, count: int, above: Move, below: Move) -> Index:
        departure, usual = sorted((above, below), key=self.fresh.__getitem__)
        gains = (new - old for new, old in zip(self.values[departure], self.values[usual], strict=True))
        worth = sum(stake * max(gain, 0) for stake, gain in zip(_STAKES, gains, strict=True))
        return Index(self.cell, count, above, below, departure, self.chance * worth)


def _curves_of(position: Position) -> _Curves | None:
    cell = Cell.of(position)
    return _curves(position.rules, cell) if cell or position.insurance else None


@lru_cache(maxsize=8_192)
def _curves(rules: Rules, cell: Cell | None) -> _Curves:
    """For insurance, `cell` is None. A cell that no two cards make, like hard 20, has no moves."""
    deals = list(_deals(rules, cell))
    chance = sum(share for _, share in deals)
    fresh: defaultdict[Move, float] = defaultdict(float)
    values: defaultdict[Move, list[float]] = defaultdict(lambda: [0.0] * len(COUNTS))
    for position, share in deals:
        seen = (*position.cards, position.up)
        dealt = [replace(position, unseen=without(shoe, seen)) for shoe in _three_shoes(rules.decks)]
        poor, even, rich = map(values_without_resplits if cell and _is_low_pair(cell) else move_values, dealt)
        weights = _parabola_weights(*map(_true_count, dealt))
        for move in even:
            fresh[move] += share / chance * even[move]
            for place, (of_poor, of_even, of_rich) in enumerate(weights):
                value = of_poor * poor[move] + of_even * even[move] + of_rich * rich[move]
                values[move][place] += share / chance * value
    return _Curves(cell, chance, dict(fresh), dict(values))


def _is_low_pair(cell: Cell) -> bool:
    """These are valued with one split, for speed. Where that just breaks even, so does splitting again."""
    return cell.kind is HandKind.PAIR and cell.total <= _HIGHEST_LOW_PAIR


def _deals(rules: Rules, cell: Cell | None) -> Iterator[tuple[Position, float]]:
    """The two-card hands of a cell, each with its chance from a fresh shoe. For insurance, all hands against an ace."""
    for cards in _hands_by_row()[cell.kind, cell.total] if cell else _TWO_CARD_HANDS:
        position = Position(Mode.CASINO, rules, cards, _card(cell.up if cell else ACE), insurance=cell is None)
        yield position, deal_chance(fresh_shoe(rules.decks), position)


@lru_cache(maxsize=1)
def _hands_by_row() -> defaultdict[tuple[HandKind, int], list[tuple[Card, Card]]]:
    rows = defaultdict(list)
    for cards in _TWO_CARD_HANDS:
        if cell := Cell.of(Position(Mode.CASINO, Rules(), cards, _card(ACE))):
            rows[cell.kind, cell.total].append(cards)
    return rows


def _card(value: int) -> Card:
    return ONE_OF_EACH_VALUE[0 if value == ACE else value - 1]


@lru_cache(maxsize=8)
def _three_shoes(decks: int) -> tuple[Unseen, ...]:
    """Poor, fresh and rich. Each deck gains or loses one card of each rank that Hi-Lo counts."""
    change = [-hi_lo(card) * copies // 4 for card, copies in zip(ONE_OF_EACH_VALUE, fresh_shoe(decks), strict=True)]
    return tuple(
        tuple(copies + sign * more for copies, more in zip(fresh_shoe(decks), change, strict=True))
        for sign in (-1, 0, 1)
    )


@lru_cache(maxsize=128)
def _parabola_weights(*known: float) -> list[tuple[float, ...]]:
    """For the middle of each of `COUNTS`, the share of the value at each known count (Lagrange's formula)."""
    return [
        tuple(math.prod((count + 0.5 - other) / (own - other) for other in known if other != own) for own in known)
        for count in COUNTS
    ]


def _true_count(position: Position) -> float:
    return Count.of(position.unseen).true if position.unseen else 0.0
