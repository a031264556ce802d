"""A player's drill as it is stored: its open question, its tally, and what outlasts it."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from typing import Any

from bot.core import Card, Rules
from bot.service.learning.count_questions import CountQuestion
from bot.service.learning.drill_questions import MoveQuestion, Topic

Question = MoveQuestion | CountQuestion
# The topic of each question of the test.
TEST = (*[Topic.HARD] * 8, *[Topic.SOFT] * 8, *[Topic.PAIRS] * 8, *[Topic.COUNTING] * 6)


@dataclass(frozen=True, slots=True, kw_only=True)
class Drill:
    """One drill. `serial` is on the question's buttons. `last_press` tells a repeated press from a stale one."""

    topic: Topic
    rules: Rules
    serial: int
    question: Question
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
        """Only the test ends."""
        return self.topic is Topic.TEST and self.asked >= len(TEST)

    @property
    def test_report(self) -> dict[Topic, tuple[int, int]]:
        """For each topic of the test, how many were right, and out of how many."""
        missed = [TEST[place] for place in self.test_misses]
        return {topic: (TEST.count(topic) - missed.count(topic), TEST.count(topic)) for topic in dict.fromkeys(TEST)}

    def to_json(self) -> str:
        question = {name: _stored(getattr(self.question, name)) for name in asdict(self.question)}
        return json.dumps(asdict(self) | {"rules": self.rules.to_json(), "question": question})

    @staticmethod
    def from_json(text: str) -> Drill:
        stored = json.loads(text)
        stored["topic"], stored["rules"] = Topic(stored["topic"]), Rules.from_json(stored["rules"])
        stored["question"], stored["test_misses"] = _question(stored["question"]), tuple(stored.get("test_misses", ()))
        return Drill(**stored)


def _stored(value: object) -> object:
    """Cards as text, and anything else as it is."""
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    return str(value) if isinstance(value, Card) else value


def _question(stored: dict[str, Any]) -> Question:
    stored["cards"] = _cards(stored["cards"])
    if "up" not in stored:
        stored["earlier"] = _cards(stored["earlier"])
        return CountQuestion(**stored)
    stored["up"] = Card.parse(stored["up"])
    return MoveQuestion(**stored)


def _cards(text: str) -> tuple[Card, ...]:
    return tuple(map(Card.parse, text.split()))
