"""Choosing a day's ten questions, and how they are stored."""

from __future__ import annotations

import json
import random
from collections import Counter
from dataclasses import astuple, dataclass
from functools import lru_cache
from typing import Any

from bot.coach.cells import CELLS, Cell, HandKind
from bot.coach.chart import RuleOfThumb, chart
from bot.coach.odds import best_move, move_values
from bot.core import Card, Move, Rules
from bot.service.learning.drill_questions import MoveQuestion, question_for

MILLIONTHS = 1_000_000
# For each question, the least lead of the best move over the next, in bets. The smaller, the harder.
LEAST_LEADS = (0.2, 0.15, 0.11, 0.085, 0.065, 0.05, 0.04, 0.032, 0.025, 0.02)
QUESTIONS = len(LEAST_LEADS)
_OBVIOUS_LEAD = 0.35
_MOST_OF_ONE_MOVE = 3  # So that pressing one button throughout scores badly.
_MOST_OF_ONE_KIND = 4


@dataclass(frozen=True, slots=True)
class Puzzle:
    """One question with its answer. `costs` has what each move gives up, in millionths of a bet."""

    question: MoveQuestion
    costs: dict[Move, int]
    rule: RuleOfThumb

    @property
    def best(self) -> Move:
        return self.rule.move

    @property
    def lead(self) -> float:
        return sorted(self.costs.values())[1] / MILLIONTHS


@dataclass(frozen=True, slots=True)
class Questions:
    """A day's questions, and the rules that they were chosen under."""

    rules: Rules
    puzzles: tuple[Puzzle, ...]


@lru_cache(maxsize=64)  # A whole server may ask at once.
def choose_json(secret: bytes, rules: Rules) -> str:
    """Choose a day's questions, as JSON. Slow, and needs no database: give it to a worker."""
    dice = random.Random(secret)
    candidates = [found for cell in dice.sample(CELLS, len(CELLS)) if (found := _puzzle(dice, cell, rules))]
    chosen: list[Puzzle] = []
    for least, most in zip(LEAST_LEADS, (_OBVIOUS_LEAD, *LEAST_LEADS), strict=False):
        moves, kinds = Counter(each.best for each in chosen), Counter(each.rule.kind for each in chosen)
        left = [each for each in candidates if each not in chosen]
        left = [each for each in left if moves[each.best] < _MOST_OF_ONE_MOVE]
        varied = [each for each in left if kinds[each.rule.kind] < _MOST_OF_ONE_KIND]
        chosen.append(min(varied or left, key=lambda each: max(least - each.lead, each.lead - most, 0)))
    chosen.sort(key=lambda each: each.lead, reverse=True)
    stored = [
        [list(map(str, each.question.cards)), str(each.question.up), each.costs, astuple(each.rule)] for each in chosen
    ]
    return json.dumps({"rules": rules.to_json(), "puzzles": stored})


@lru_cache(maxsize=64)
def from_json(text: str) -> Questions:
    stored = json.loads(text)
    return Questions(Rules.from_json(stored["rules"]), tuple(_read_puzzle(*each) for each in stored["puzzles"]))


def _puzzle(dice: random.Random, cell: Cell, rules: Rules) -> Puzzle | None:
    """A hand as a question. None for a near tie, and where the exact cards disagree with the chart."""
    question = question_for(dice, cell)
    if len(question.cards) > 2:
        return None
    position = question.position(rules)
    values = move_values(position)
    best, rule = best_move(values), chart(rules).rule(position, values)
    if rule is None or rule.move is not best:
        return None
    puzzle = Puzzle(
        question, {move: round((values[best] - value) * MILLIONTHS) for move, value in values.items()}, rule
    )
    return puzzle if puzzle.lead >= LEAST_LEADS[-1] else None


def _read_puzzle(cards: list[str], up: str, costs: dict[str, int], rule: list[Any]) -> Puzzle:
    kind, move, low, high, low_up, high_up, _ = rule
    return Puzzle(
        MoveQuestion(tuple(map(Card.parse, cards)), Card.parse(up)),
        {Move(name): cost for name, cost in costs.items()},
        RuleOfThumb(HandKind(kind), Move(move), low, high, low_up, high_up),
    )
