"""Basic strategy by totals, calculated for a set of rules, and the rules of thumb that it holds.

A cell ranks its moves by their exact values, averaged over the two-card hands that a fresh shoe deals into it.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import lru_cache
from importlib import resources
from itertools import product

from bot.coach.cells import CELLS, ROWS, UP_CARDS, Cell, HandKind, rank_name
from bot.coach.odds import Position, move_values
from bot.coach.openings import openings
from bot.coach.unseen import fresh_shoe
from bot.core import Move, Rules
from bot.core.records import Json

USUAL_CHART = "usual_chart.json"
_SECTIONS = {HandKind.HARD: "hard", HandKind.SOFT: "soft", HandKind.PAIR: "pairs"}


@dataclass(frozen=True, slots=True)
class RuleOfThumb:
    """A rule of thumb: make `move` on `low` to `high` against `low_up` to `high_up`.

    In pairs and up cards, an ace is 11.

    With `instead_of`, the chart's first choice for this hand was not available, and the rule holds only while the
    same moves are. Without, it holds whatever else is available.
    """

    kind: HandKind
    move: Move
    low: int
    high: int
    low_up: int
    high_up: int
    instead_of: Move | None = None

    @property
    def against_anything(self) -> bool:
        return (self.low_up, self.high_up) == (UP_CARDS[0], UP_CARDS[-1])


@dataclass(frozen=True, slots=True)
class Chart:
    """A basic strategy chart. Each cell has its moves in order of preference, as far as the first of hit and stay."""

    rules: Rules
    cells: dict[Cell, tuple[Move, ...]]
    _blocks: dict[tuple[Cell, frozenset[Move]], RuleOfThumb] = field(default_factory=dict, compare=False, repr=False)

    def move(self, position: Position, available: Collection[Move]) -> Move:
        if position.insurance:
            return Move.DECLINE
        cell = Cell.of(position)
        return Move.STAY if cell is None else self._first(cell, _playable(position, available))

    def rule(self, position: Position, available: Collection[Move]) -> RuleOfThumb | None:
        """The rule behind `move`. There is none for insurance, for 21, or for a split ace that has to stay."""
        cell, move = Cell.of(position), self.move(position, available)
        if cell is None or move not in self.cells[cell]:
            return None
        first_choice = self.cells[cell][0]
        if move is first_choice:
            return self._block(cell, tuple(Move))
        return replace(self._block(cell, _playable(position, available)), instead_of=first_choice)

    def to_json(self) -> Json:
        sections: Json = {name: {} for name in _SECTIONS.values()}
        for cell, moves in self.cells.items():
            row = rank_name(cell.total) if cell.kind is HandKind.PAIR else str(cell.total)
            # What follows a split is for a seat that has split all it may, and so can no longer surrender.
            listed = [move.value for move in moves if not (move is Move.SURRENDER and moves[0] is Move.SPLIT)]
            sections[_SECTIONS[cell.kind]].setdefault(row, {})[rank_name(cell.up)] = listed
        return sections

    def _first(self, cell: Cell, available: Collection[Move]) -> Move:
        return next((move for move in self.cells[cell] if move in available), Move.STAY)

    def _block(self, cell: Cell, available: Collection[Move]) -> RuleOfThumb:
        key = cell, frozenset(available)
        if key not in self._blocks:
            self._blocks[key] = self._find_block(cell, available)
        return self._blocks[key]

    def _find_block(self, cell: Cell, available: Collection[Move]) -> RuleOfThumb:
        """The largest block of one move around a cell.

        Rows with that move against anything make a rule of their own. That gives "stay on 13 to 16 against 2 to 6"
        and "split 8s against anything", which a block that took in their neighbours would hide.
        """
        move, rows = self._first(cell, available), ROWS[cell.kind]
        agreeing = {
            total: {up for up in UP_CARDS if self._first(Cell(cell.kind, total, up), available) is move}
            for total in rows
        }
        whole_rows = {total for total in rows if len(agreeing[total]) == len(UP_CARDS)}
        alike = whole_rows if cell.total in whole_rows else set(rows) - whole_rows
        blocks = []
        for low, high in product(range(rows[0], cell.total + 1), range(cell.total, rows[-1] + 1)):
            totals = range(low, high + 1)
            ups = set.intersection(*(agreeing[total] for total in totals))
            if cell.up in ups and alike.issuperset(totals):
                blocks.append(RuleOfThumb(cell.kind, move, low, high, *_run_around(cell.up, ups)))
        return max(blocks, key=lambda rule: (rule.high - rule.low + 1) * (rule.high_up - rule.low_up + 1))


@lru_cache(maxsize=128)
def chart(rules: Rules) -> Chart:
    """The chart for these rules. The default one is stored, since calculating it would add a second to a start."""
    if rules != Rules():
        return calculated(rules)
    stored = json.loads(resources.files("bot.coach").joinpath(USUAL_CHART).read_text())
    return Chart(rules, {cell: tuple(map(Move, stored[str(cell)].split())) for cell in CELLS})


def calculated(rules: Rules) -> Chart:
    worth: defaultdict[Cell, defaultdict[Move, float]] = defaultdict(lambda: defaultdict(float))
    for position, chance in openings(rules, fresh_shoe(rules.decks)):
        if cell := Cell.of(position):
            for move, value in move_values(position).items():
                worth[cell][move] += chance * value
    for up in UP_CARDS:  # The only hard 20 in two cards is a pair.
        tens = worth[Cell(HandKind.PAIR, 10, up)]
        worth[Cell(HandKind.HARD, 20, up)].update(
            {move: value for move, value in tens.items() if move is not Move.SPLIT}
        )
    return Chart(rules, {cell: _preferences(worth[cell]) for cell in CELLS})


def _preferences(worth: dict[Move, float]) -> tuple[Move, ...]:
    ranked = sorted(worth, key=worth.__getitem__, reverse=True)
    return tuple(ranked[: min(ranked.index(Move.HIT), ranked.index(Move.STAY)) + 1])


def _playable(position: Position, available: Collection[Move]) -> list[Move]:
    return [move for move in available if position.allows(move)]


def _run_around(middle: int, numbers: set[int]) -> tuple[int, int]:
    low = high = middle
    while low - 1 in numbers:
        low -= 1
    while high + 1 in numbers:
        high += 1
    return low, high
