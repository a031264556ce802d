"""Drills: one press answers a question and brings the next. They move no chips."""

import random
from dataclasses import dataclass, replace

from bot.coach.cells import Cell
from bot.coach.review import Verdict, judge
from bot.core import Move, Rules
from bot.core.decisions import Actor, Decision
from bot.service.accounts import access, players
from bot.service.context import Caller, Tx
from bot.service.learning import weak_spots
from bot.service.learning.drill_questions import (
    CountQuestion,
    Drill,
    MoveQuestion,
    Question,
    Topic,
    next_count_question,
    next_move_question,
)
from bot.service.learning.weak_spots import Progress
from bot.service.refusals import OutdatedButton, QuestionPassed, Refusal
from bot.store import accounts, drills, habits


@dataclass(frozen=True, slots=True)
class CountVerdict:
    """An answer to a question on the count."""

    question: CountQuestion
    answer: int

    @property
    def right(self) -> bool:
        return self.question.is_right(self.answer)


@dataclass(frozen=True, slots=True)
class DrillView:
    """A drill as it is shown: the open question, and the verdict on the one before."""

    drill: Drill
    pictures: bool
    weak_spots: Progress
    verdict: Verdict | CountVerdict | None = None
    learned_the_last: bool = False  # That answer left no weak spot.
    note: Refusal | None = None


def start(tx: Tx, caller: Caller, topic: Topic, rules: Rules | None) -> DrillView:
    """Ask a new question. The tally goes on only from a drill with the same topic and rules."""
    account = players.caller_account(tx, caller)
    access.check(tx, caller, account)
    question = _next_question(tx, account.id, topic, None)
    drill = Drill(
        topic=topic, rules=rules or tx.settings(caller.guild).rules, serial=caller.interaction, question=question
    )
    if (last := _load(tx, account.id)) and (last.topic, last.rules) == (topic, drill.rules):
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
    """Count an answer that has been marked, and ask the next question."""
    drill, account, press = current(tx, caller), players.caller_account(tx, caller), f"{serial}:{answer}"
    access.check(tx, caller, account)
    if serial != drill.serial or verdict is None:
        return replace(
            _view(tx, caller, account.id, drill), note=None if press == drill.last_press else QuestionPassed()
        )
    had_weak_spots = weak_spots.progress(tx, account.id).to_learn > 0
    if isinstance(verdict, Verdict):
        weak_spots.note_answer(tx, account.id, verdict)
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
    view = _view(tx, caller, account.id, drill)
    return replace(view, verdict=verdict, learned_the_last=had_weak_spots and view.weak_spots.all_learned)


def _load(tx: Tx, account: int) -> Drill | None:
    stored = drills.load(tx.db, account)
    return Drill.from_json(stored) if stored else None


def _next_question(tx: Tx, account: int, topic: Topic, last: Drill | None) -> Question:
    dice, asked = random.Random(tx.new_secret()), last.question if last else None
    if topic is Topic.COUNTING:
        return next_count_question(dice, asked if isinstance(asked, CountQuestion) else None)
    last_cell = None
    if last and isinstance(asked, MoveQuestion):
        last_cell = habits.INSURANCE if asked.insurance else str(Cell.of(asked.position(last.rules)))
    return next_move_question(dice, topic, habits.unlearned(tx.db, account), last_cell)


def _view(tx: Tx, caller: Caller, account: int, drill: Drill) -> DrillView:
    return DrillView(drill, tx.settings(caller.guild).pictures, weak_spots.progress(tx, account))
