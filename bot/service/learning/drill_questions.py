"""The drills' topics, and their questions on how to play a hand."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import combinations, combinations_with_replacement

from bot.coach.cells import ACE, CELLS, Cell, HandKind
from bot.coach.odds import Position
from bot.core import Card, Mode, Move, Rules
from bot.core.cards import DECK
from bot.core.rules import INSURANCE_MOVES
from bot.service.learning.weak_spots import Spot
from bot.store.habits import INSURANCE

_PLAYING_MOVES = (Move.HIT, Move.STAY, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)


class DrillTopic(StrEnum):
    """What a drill asks about."""

    WEAK = auto()
    HARD = auto()
    SOFT = auto()
    PAIRS = auto()
    COUNTING = auto()
    INDEXES = auto()
    TEST = auto()


_KINDS = {
    DrillTopic.WEAK: tuple(HandKind),
    DrillTopic.HARD: (HandKind.HARD,),
    DrillTopic.SOFT: (HandKind.SOFT,),
    DrillTopic.PAIRS: (HandKind.PAIR,),
}
_WORTH_ASKING = range(8, 18)  # Of hard totals. The rest are asked only of someone who has got them wrong.


@dataclass(frozen=True, slots=True)
class MoveQuestion:
    """A hand to play, or with `insurance` one to insure or not."""

    cards: tuple[Card, ...]
    up: Card
    insurance: bool = False

    def position(self, rules: Rules) -> Position:
        return Position(Mode.CASINO, rules, self.cards, self.up, insurance=self.insurance)

    @property
    def spot(self) -> str:
        """Its cell of the chart, as weak spots name it."""
        return INSURANCE if self.insurance else str(Cell.of(self.position(Rules())))

    def moves(self, rules: Rules) -> tuple[Move, ...]:
        if self.insurance:
            return tuple(INSURANCE_MOVES)
        return tuple(move for move in _PLAYING_MOVES if self.position(rules).allows(move))


def next_move_question(dice: random.Random, topic: DrillTopic, unlearned: list[str], last: str | None) -> MoveQuestion:
    """The costliest weak spot that is yet to be learned, but never the `last` cell again. With none, any cell."""
    due = [spot for spot in unlearned if spot.removesuffix("+") != last and _belongs_to(topic, spot)]
    if not due or (topic is not DrillTopic.WEAK and dice.random() < 0.5):
        usual = [cell for cell in CELLS if cell.kind is not HandKind.HARD or cell.total in _WORTH_ASKING]
        return question_for(
            dice, dice.choice([cell for cell in usual if cell.kind in _KINDS[topic] and str(cell) != last])
        )
    if due[0] == INSURANCE:
        return insurance_question(dice)
    cell, after_a_hit = Spot.parse(due[0])
    return question_for(dice, cell, after_a_hit=after_a_hit)


def insurance_question(dice: random.Random) -> MoveQuestion:
    return replace(question_for(dice, Cell(HandKind.HARD, dice.randint(12, 19), ACE)), insurance=True)


def question_for(dice: random.Random, cell: Cell, *, after_a_hit: bool = False) -> MoveQuestion:
    shoe = dice.sample(DECK, len(DECK))  # One deck, so that any rules could have dealt these cards.

    def draw(value: int) -> Card:
        return shoe.pop(next(index for index, card in enumerate(shoe) if card.points == (1 if value == ACE else value)))

    values = _three_values_of(cell, dice) if after_a_hit else _values_of(cell, dice)
    return MoveQuestion(tuple(map(draw, dice.sample(values, len(values)))), draw(cell.up))


def _belongs_to(topic: DrillTopic, spot: str) -> bool:
    return topic is DrillTopic.WEAK or (spot != INSURANCE and Spot.parse(spot).cell.kind in _KINDS[topic])


def _values_of(cell: Cell, dice: random.Random) -> tuple[int, ...]:
    if cell.kind is HandKind.PAIR:
        return cell.total, cell.total
    if cell.kind is HandKind.SOFT:
        return ACE, cell.total - ACE
    ways = [hand for size in (2, 3) for hand in combinations(range(2, 11), size) if sum(hand) == cell.total]
    return dice.choice([hand for hand in ways if len(hand) == len(ways[0])])


def _three_values_of(cell: Cell, dice: random.Random) -> tuple[int, ...]:
    if cell.kind is HandKind.SOFT:
        second = dice.randint(1, cell.total - ACE - 1)
        return tuple(ACE if points == 1 else points for points in (1, second, cell.total - ACE - second))
    return dice.choice([hand for hand in combinations_with_replacement(range(2, 11), 3) if sum(hand) == cell.total])
