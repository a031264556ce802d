"""A player's drill as it is stored: its open question, its tally, and what outlasts it."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, fields
from typing import Any

from bot.coach.cells import Cell
from bot.coach.indexes import Index
from bot.core import Card, Move, Rules
from bot.core.cards import parse_cards
from bot.service.learning.count_questions import CountQuestion
from bot.service.learning.drill_questions import DrillTopic, MoveQuestion
from bot.service.learning.index_questions import IndexQuestion

Question = MoveQuestion | CountQuestion | IndexQuestion
# The topic of each question of the test.
TEST = tuple(
    topic
    for topic in (DrillTopic.HARD, DrillTopic.SOFT, DrillTopic.PAIRS, DrillTopic.COUNTING, DrillTopic.INDEXES)
    for _ in range(6)
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Drill:
    """One drill. `serial` is on the question's buttons. `last_press` tells a repeated press from a stale one."""

    topic: DrillTopic
    rules: Rules
    serial: int
    question: Question | None  # None once the test is over.
    asked: int = 0
    right: int = 0
    streak: int = 0
    last_press: str = ""
    test_misses: tuple[int, ...] = ()  # Places in `TEST`.
    # These two are kept from one drill to the next.
    counting_skill: int = 0
    best_test: int | None = None

    @property
    def is_over(self) -> bool:
        """Whether the drill has ended. Only the test ever does."""
        return self.topic is DrillTopic.TEST and self.asked >= len(TEST)

    @property
    def asks_an_index_next(self) -> bool:
        if self.topic is DrillTopic.TEST:
            return DrillTopic.INDEXES in TEST[self.asked + 1 : self.asked + 2]
        return self.topic is DrillTopic.INDEXES

    @property
    def test_report(self) -> dict[DrillTopic, tuple[int, int]]:
        """For each topic of the test, how many were right, and out of how many."""
        missed = [TEST[place] for place in self.test_misses]
        return {topic: (TEST.count(topic) - missed.count(topic), TEST.count(topic)) for topic in dict.fromkeys(TEST)}

    def to_json(self) -> str:
        return json.dumps(asdict(self) | {"rules": self.rules.to_json(), "question": _stored(self.question)})

    @staticmethod
    def from_json(text: str) -> Drill:
        stored = json.loads(text)
        stored["topic"], stored["rules"] = DrillTopic(stored["topic"]), Rules.from_json(stored["rules"])
        stored["question"] = stored["question"] and _question(stored["question"])
        stored["test_misses"] = tuple(stored.get("test_misses", ()))
        return Drill(**stored)


def _stored(value: object) -> object:
    """A question, or a part of one, as JSON holds it."""
    if isinstance(value, Card | Cell):
        return str(value)
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    if isinstance(value, Question | Index):
        return {each.name: _stored(getattr(value, each.name)) for each in fields(value)}
    return value


def _question(stored: dict[str, Any]) -> Question:
    if "index" in stored:
        return IndexQuestion(_move_question(stored["hand"]), stored["true_count"], _index(stored["index"]))
    if "up" in stored:
        return _move_question(stored)
    stored["earlier"], stored["cards"] = parse_cards(stored["earlier"]), parse_cards(stored["cards"])
    return CountQuestion(**stored)


def _move_question(stored: dict[str, Any]) -> MoveQuestion:
    return MoveQuestion(parse_cards(stored["cards"]), Card.parse(stored["up"]), stored.get("insurance", False))


def _index(stored: dict[str, Any]) -> Index:
    stored["cell"] = stored["cell"] and Cell.parse(stored["cell"])
    for name in ("at_or_above", "below", "departure"):
        stored[name] = Move(stored[name])
    return Index(**stored)
