"""The questions that drills ask, and how one is stored."""

from __future__ import annotations

import json
import math
import random
from dataclasses import asdict, dataclass, replace
from enum import StrEnum, auto
from itertools import combinations, combinations_with_replacement

from bot.coach.cells import ACE, CELLS, Cell, Kind
from bot.coach.counting import hi_lo
from bot.coach.odds import Position
from bot.core import Card, Mode, Move, Rules
from bot.core.cards import DECK
from bot.core.rules import INSURANCE_MOVES
from bot.service.learning.weak_spots import Spot
from bot.store.habits import INSURANCE

COUNTING_DECKS = 2  # With more, the true count would hardly move.
_CARDS_A_QUESTION = range(5, 9)
_CHOICES = 5
_PLAYING_MOVES = (Move.HIT, Move.STAY, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)


class Topic(StrEnum):
    """What a drill asks about."""

    WEAK = auto()
    HARD = auto()
    SOFT = auto()
    PAIRS = auto()
    COUNTING = auto()


_KINDS = {Topic.WEAK: tuple(Kind), Topic.HARD: (Kind.HARD,), Topic.SOFT: (Kind.SOFT,), Topic.PAIRS: (Kind.PAIR,)}
_WORTH_ASKING = range(8, 18)  # Of hard totals. The rest are asked only of someone who has got them wrong.


@dataclass(frozen=True, slots=True)
class MoveQuestion:
    """A hand to play, or with `insurance` one to insure or not."""

    cards: tuple[Card, ...]
    up: Card
    insurance: bool = False

    def position(self, rules: Rules) -> Position:
        return Position(Mode.CASINO, rules, self.cards, self.up, insurance=self.insurance)

    def moves(self, rules: Rules) -> tuple[Move, ...]:
        if self.insurance:
            return tuple(INSURANCE_MOVES)
        return tuple(move for move in _PLAYING_MOVES if self.position(rules).allows(move))


@dataclass(frozen=True, slots=True)
class CountQuestion:
    """A question on the count: with new `cards` the running count, and with none the true count."""

    earlier: tuple[Card, ...]
    cards: tuple[Card, ...]
    lowest_choice: int

    @property
    def count_before(self) -> int:
        return sum(map(hi_lo, self.earlier))

    @property
    def running(self) -> int:
        return self.count_before + sum(map(hi_lo, self.cards))

    @property
    def decks_left(self) -> float:
        """To the nearest half deck, as a counter judges it."""
        return max(1, round(2 * (COUNTING_DECKS - (len(self.earlier) + len(self.cards)) / len(DECK)))) / 2

    @property
    def exact_answer(self) -> float:
        return self.running if self.cards else self.running / self.decks_left

    @property
    def choices(self) -> range:
        return range(self.lowest_choice, self.lowest_choice + _CHOICES)

    def is_right(self, answer: int) -> bool:
        return abs(answer - self.exact_answer) <= 0.5


Question = MoveQuestion | CountQuestion


@dataclass(frozen=True, slots=True, kw_only=True)
class Drill:
    """A player's drill: its open question and its tally.

    `serial` is on the question's buttons. `last_press` tells a repeated press from a stale one.
    """

    topic: Topic
    rules: Rules
    serial: int
    question: Question
    asked: int = 0
    right: int = 0
    streak: int = 0
    last_press: str = ""

    def to_json(self) -> str:
        stored = asdict(self) | {"rules": self.rules.to_json()}
        question = self.question
        if isinstance(question, MoveQuestion):
            stored["question"] |= {"cards": _text(question.cards), "up": str(question.up)}
        else:
            stored["question"] |= {"earlier": _text(question.earlier), "cards": _text(question.cards)}
        return json.dumps(stored)

    @staticmethod
    def from_json(text: str) -> Drill:
        stored = json.loads(text)
        asked = stored["question"]
        if "up" in asked:
            stored["question"] = MoveQuestion(
                **asked | {"cards": _cards(asked["cards"]), "up": Card.parse(asked["up"])}
            )
        else:
            stored["question"] = CountQuestion(_cards(asked["earlier"]), _cards(asked["cards"]), asked["lowest_choice"])
        return Drill(**stored | {"topic": Topic(stored["topic"]), "rules": Rules.from_json(stored["rules"])})


def next_move_question(dice: random.Random, topic: Topic, unlearned: list[str], last: str | None) -> MoveQuestion:
    """The costliest weak spot that is yet to be learned, but never the `last` cell again. With none, any cell."""
    due = [spot for spot in unlearned if spot.removesuffix("+") != last and _belongs_to(topic, spot)]
    if not due or (topic is not Topic.WEAK and dice.random() < 0.5):
        usual = [cell for cell in CELLS if cell.kind is not Kind.HARD or cell.total in _WORTH_ASKING]
        return question_for(
            dice, dice.choice([cell for cell in usual if cell.kind in _KINDS[topic] and str(cell) != last])
        )
    if due[0] == INSURANCE:
        return insurance_question(dice)
    cell, after_a_hit = Spot.parse(due[0])
    return question_for(dice, cell, after_a_hit=after_a_hit)


def insurance_question(dice: random.Random) -> MoveQuestion:
    return replace(question_for(dice, Cell(Kind.HARD, dice.randint(12, 19), ACE)), insurance=True)


def question_for(dice: random.Random, cell: Cell, *, after_a_hit: bool = False) -> MoveQuestion:
    shoe = dice.sample(DECK, len(DECK))  # One deck, so that any rules could have dealt these cards.

    def draw(value: int) -> Card:
        return shoe.pop(next(index for index, card in enumerate(shoe) if card.points == (1 if value == ACE else value)))

    values = _three_values_of(cell, dice) if after_a_hit else _values_of(cell, dice)
    return MoveQuestion(tuple(map(draw, dice.sample(values, len(values)))), draw(cell.up))


def next_count_question(dice: random.Random, last: CountQuestion | None) -> CountQuestion:
    earlier = (*last.earlier, *last.cards) if last else ()
    cards: tuple[Card, ...] = ()
    if last is None or not last.cards:
        shoe = list(DECK) * COUNTING_DECKS
        if len(earlier) > len(shoe) * 3 // 4:
            earlier = ()
        for card in earlier:
            shoe.remove(card)
        cards = tuple(dice.sample(shoe, dice.choice(_CARDS_A_QUESTION)))
    answer = math.floor(CountQuestion(earlier, cards, 0).exact_answer + 0.5)
    return CountQuestion(earlier, cards, answer - dice.randrange(_CHOICES))


def _belongs_to(topic: Topic, spot: str) -> bool:
    return topic is Topic.WEAK or (spot != INSURANCE and Spot.parse(spot).cell.kind in _KINDS[topic])


def _values_of(cell: Cell, dice: random.Random) -> tuple[int, ...]:
    if cell.kind is Kind.PAIR:
        return cell.total, cell.total
    if cell.kind is Kind.SOFT:
        return ACE, cell.total - ACE
    ways = [hand for size in (2, 3) for hand in combinations(range(2, 11), size) if sum(hand) == cell.total]
    return dice.choice([hand for hand in ways if len(hand) == len(ways[0])])


def _three_values_of(cell: Cell, dice: random.Random) -> tuple[int, ...]:
    if cell.kind is Kind.SOFT:
        second = dice.randint(1, cell.total - ACE - 1)
        return tuple(ACE if points == 1 else points for points in (1, second, cell.total - ACE - second))
    return dice.choice([hand for hand in combinations_with_replacement(range(2, 11), 3) if sum(hand) == cell.total])


def _text(cards: tuple[Card, ...]) -> str:
    return " ".join(map(str, cards))


def _cards(text: str) -> tuple[Card, ...]:
    return tuple(map(Card.parse, text.split()))
