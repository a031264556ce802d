"""The counting drill's questions, which give less away as the player's skill grows."""

import math
import random
from dataclasses import dataclass, replace

from bot.coach.counting import hi_lo
from bot.core import Card
from bot.core.cards import DECK

# Skill goes up by one for each right answer, and down for a miss. These are the steps on the way.
_KEEPS_OWN_COUNT, _PLAYS_A_SHOE, _HIGHEST_SKILL = 4, 10, 13
_LOST_BY_A_MISS = 3
_FIRST_DECKS, _SHOE_DECKS = 2, 6
_FEW_CARDS, _MANY_CARDS = range(5, 9), range(8, 11)
_CHOICES = 5


@dataclass(frozen=True, slots=True)
class CountQuestion:
    """A question on the count: with new `cards` the running count, and with none the true count."""

    earlier: tuple[Card, ...]
    cards: tuple[Card, ...]
    lowest_choice: int
    decks: int = _FIRST_DECKS
    from_memory: bool = False  # The count so far is not shown.

    @property
    def count_before(self) -> int:
        return sum(map(hi_lo, self.earlier))

    @property
    def running(self) -> int:
        return self.count_before + sum(map(hi_lo, self.cards))

    @property
    def decks_left(self) -> float:
        """The decks left, to the nearest half, as a counter judges it."""
        return max(1, round(2 * (self.decks - (len(self.earlier) + len(self.cards)) / len(DECK)))) / 2

    @property
    def exact_answer(self) -> float:
        return self.running if self.cards else self.running / self.decks_left

    @property
    def answer(self) -> int:
        return math.floor(self.exact_answer + 0.5)

    @property
    def choices(self) -> range:
        return range(self.lowest_choice, self.lowest_choice + _CHOICES)

    def is_right(self, answer: int) -> bool:
        return abs(answer - self.exact_answer) <= 0.5


def skill_after(skill: int, *, right: bool) -> int:
    return min(skill + 1, _HIGHEST_SKILL) if right else max(skill - _LOST_BY_A_MISS, 0)


def next_count_question(dice: random.Random, last: CountQuestion | None, skill: int) -> CountQuestion:
    """The next question.

    The running count and the true count take turns, until three quarters of the shoe have gone.
    """
    earlier, decks = ((*last.earlier, *last.cards), last.decks) if last else ((), 0)
    cards: tuple[Card, ...] = ()
    if last is None or not last.cards:
        if len(earlier) >= decks * len(DECK) * 3 // 4:
            earlier, decks = (), _SHOE_DECKS if skill >= _PLAYS_A_SHOE else _FIRST_DECKS
        shoe = list(DECK) * decks
        for card in earlier:
            shoe.remove(card)
        cards = tuple(dice.sample(shoe, dice.choice(_MANY_CARDS if skill >= _PLAYS_A_SHOE else _FEW_CARDS)))
    question = CountQuestion(earlier, cards, 0, decks, from_memory=skill >= _KEEPS_OWN_COUNT)
    return replace(question, lowest_choice=question.answer - dice.randrange(_CHOICES))
