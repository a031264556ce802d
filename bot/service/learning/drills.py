"""Drills: one press answers a question and brings the next. They move no chips."""

import random
from dataclasses import dataclass, replace

from bot.coach.cells import Cell
from bot.coach.review import Verdict, judge
from bot.core import Move, Rules
from bot.core.decisions import Actor, Decision
from bot.service.accounts import access, players
from bot.service.context import Caller, Tx
from bot.service.learning.drill_questions import (
    CountQuestion,
    Drill,
    MoveQuestion,
    Question,
    Topic,
    next_count_question,
    next_move_question,
)
from bot.service.learning.weak_spots import Spot
from bot.service.refusals import OutdatedButton, QuestionPassed, Refusal
from bot.store import accounts, drills, habits


@dataclass(frozen=True, slots=True)
class CountVerdict:
    question: CountQuestion
    answer: int

    @property
    def right(self) -> bool:
        return self.question.is_right(self.answer)


@dataclass(frozen=True, slots=True)
class DrillView:
    """`verdict` is on the question before. `unlearned` counts the player's weak spots."""

    drill: Drill
    pictures: bool
    unlearned: int
    verdict: Verdict | CountVerdict | None = None
    note: Refusal | None = None


def start(tx: Tx, caller: Caller, topic: Topic, rules: Rules | None) -> DrillView:
    """Ask a new question. The tally goes on from the last drill."""
    account = players.caller_account(tx, caller)
    access.check(tx, caller, account)
    question = _next_question(tx, account.id, topic, None)
    drill = Drill(
        topic=topic, rules=rules or tx.settings(caller.guild).rules, serial=caller.interaction, question=question
    )
    if last := _load(tx, account.id):
        drill = replace(drill, asked=last.asked, right=last.right, streak=last.streak)
    drills.save(tx.db, account.id, drill.to_json())
    return _view(tx, caller, account.id, drill)


def current(tx: Tx, caller: Caller) -> Drill:
    account = accounts.find(tx.db, caller.guild, caller.user)
    if account is None or (drill := _load(tx, account.id)) is None:
        raise OutdatedButton
    return drill


def mark(drill: Drill, answer: str) -> Verdict | CountVerdict | None:
    """None for an answer that this question does not offer. Slow, and needs no database: give it to the coach."""
    question = drill.question
    if isinstance(question, CountQuestion):
        return CountVerdict(question, int(answer)) if answer in map(str, question.choices) else None
    if answer not in question.moves(drill.rules):
        return None
    return judge(question.position(drill.rules), Decision(0, Move(answer), Actor.PLAYER))


def record(tx: Tx, caller: Caller, serial: int, answer: str, verdict: Verdict | CountVerdict | None) -> DrillView:
    drill, account, press = current(tx, caller), players.caller_account(tx, caller), f"{serial}:{answer}"
    access.check(tx, caller, account)
    if serial != drill.serial or verdict is None:
        return replace(
            _view(tx, caller, account.id, drill), note=None if press == drill.last_press else QuestionPassed()
        )
    if isinstance(verdict, Verdict) and verdict.cell:
        spot = Spot.of(verdict.cell, verdict)
        if verdict.right:
            # They differ if the rules have changed since the mistake, or for a total that takes three cards.
            for learned in {spot, Spot(spot.cell, len(verdict.position.cards) > 2)}:
                habits.add_right_answer(tx.db, account.id, str(learned))
        else:
            habits.add_drill_miss(tx.db, account.id, str(spot), verdict.cost)
    drill = replace(
        drill,
        serial=caller.interaction,
        question=_next_question(tx, account.id, drill.topic, drill),
        asked=drill.asked + 1,
        right=drill.right + 1 if verdict.right else drill.right,
        streak=drill.streak + 1 if verdict.right else 0,
        last_press=press,
    )
    drills.save(tx.db, account.id, drill.to_json())
    return replace(_view(tx, caller, account.id, drill), verdict=verdict)


def _load(tx: Tx, account: int) -> Drill | None:
    stored = drills.load(tx.db, account)
    return Drill.from_json(stored) if stored else None


def _next_question(tx: Tx, account: int, topic: Topic, last: Drill | None) -> Question:
    dice, asked = random.Random(tx.new_secret()), last.question if last else None
    if topic is Topic.COUNTING:
        return next_count_question(dice, asked if isinstance(asked, CountQuestion) else None)
    last_cell = Cell.of(asked.position(last.rules)) if last and isinstance(asked, MoveQuestion) else None
    return next_move_question(dice, topic, list(map(Spot.parse, habits.unlearned(tx.db, account))), last_cell)


def _view(tx: Tx, caller: Caller, account: int, drill: Drill) -> DrillView:
    return DrillView(drill, tx.settings(caller.guild).pictures, len(habits.unlearned(tx.db, account)))
