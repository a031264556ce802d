"""The index drill's questions: a hand, a true count near its index, and the two moves that the index parts."""

import random
from dataclasses import dataclass

from bot.coach.indexes import Index, Indexes
from bot.core import Move
from bot.service.learning.drill_questions import MoveQuestion, insurance_question, question_for

_FIRST_FEW = 6
_RIGHT_ANSWERS_FOR_ANOTHER = 2
# From the index to the count that is asked. Half are under it, and most are close.
_OFFSETS = (-3, -2, -1, -1, 0, 0, 1, 2)


@dataclass(frozen=True, slots=True)
class IndexQuestion:
    """Which of an index's two moves to make, at this true count."""

    hand: MoveQuestion
    true_count: int
    index: Index

    @property
    def moves(self) -> tuple[Move, Move]:
        return self.index.at_or_above, self.index.below

    @property
    def answer(self) -> Move:
        return self.index.move_at(self.true_count)


def next_index_question(dice: random.Random, known: Indexes, right: int, last: IndexQuestion | None) -> IndexQuestion:
    """The next question.

    It begins with the few indexes that are worth most, and `right` answers bring in the others.
    """
    pool = (known.insurance, *known.most_valuable)[: _FIRST_FEW + right // _RIGHT_ANSWERS_FOR_ANOTHER]
    index = dice.choice([each for each in pool if last is None or each.cell != last.index.cell] or pool)
    hand = question_for(dice, index.cell) if index.cell else insurance_question(dice)
    return IndexQuestion(hand, index.count + dice.choice(_OFFSETS), index)
