"""Drills: one press answers a question and brings the next. They move no chips."""

import random
from dataclasses import dataclass, replace

from bot.coach.indexes import Indexes
from bot.coach.review import Verdict, judge
from bot.core import Move, Rules
from bot.core.decisions import Actor, Decision
from bot.service.accounts import access
from bot.service.badges import awards
from bot.service.badges.occasions import DrillAnswer
from bot.service.context import Caller, Tx
from bot.service.learning import weak_spots
from bot.service.learning.count_questions import CountQuestion, next_count_question, skill_after
from bot.service.learning.drill_questions import DrillTopic, MoveQuestion, next_move_question
from bot.service.learning.drill_state import TEST, Drill, Question
from bot.service.learning.index_questions import IndexQuestion, next_index_question
from bot.service.learning.weak_spots import SpotCounts
from bot.service.refusals import OutdatedButton, QuestionPassed, Refusal
from bot.service.settings import Settings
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
class IndexVerdict:
    """An answer to a question on an index."""

    question: IndexQuestion
    answer: Move

    @property
    def right(self) -> bool:
        return self.answer is self.question.answer


DrillVerdict = Verdict | CountVerdict | IndexVerdict


@dataclass(frozen=True, slots=True)
class DrillView:
    """A drill as it is shown: the open question, and the verdict on the one before."""

    drill: Drill
    settings: Settings
    weak_spots: SpotCounts
    verdict: DrillVerdict | None = None
    learned_the_last: bool = False  # That answer left no weak spot.
    beat_best: bool = False  # That answer ended a test, with a better score than any before.
    badges: tuple[str, ...] = ()  # Those that it earned.
    note: Refusal | None = None


def start(tx: Tx, caller: Caller, topic: DrillTopic, rules: Rules, indexes: Indexes | None) -> DrillView:
    """Ask a new question, or go on with an unfinished test. Another topic, or other rules, start a new tally.

    The index drill needs these rules' `indexes`.
    """
    account = access.admitted(tx, caller)
    drill, last = Drill(topic=topic, rules=rules, serial=caller.interaction, question=None), _load(tx, account.id)
    if last and (last.topic, last.rules) == (topic, rules) and not last.is_over:
        if topic is DrillTopic.TEST:
            return _view(tx, caller, account.id, last)
        drill = replace(drill, asked=last.asked, right=last.right, streak=last.streak)
    if last:
        drill = replace(drill, counting_skill=last.counting_skill, best_test=last.best_test)
    drill = replace(drill, question=_next_question(tx, account.id, drill, indexes))
    drills.save(tx.db, account.id, drill.to_json())
    return _view(tx, caller, account.id, drill)


def current(tx: Tx, caller: Caller) -> Drill:
    account = accounts.find(tx.db, caller.guild, caller.user)
    if account is None or (drill := _load(tx, account.id)) is None:
        raise OutdatedButton
    return drill


def mark(drill: Drill, answer: str) -> DrillVerdict | None:
    """Judge an answer, or give None if this question does not offer it. Slow: give it to a worker."""
    question = drill.question
    if isinstance(question, CountQuestion):
        return CountVerdict(question, int(answer)) if answer in map(str, question.choices) else None
    if isinstance(question, IndexQuestion):
        return IndexVerdict(question, Move(answer)) if answer in question.moves else None
    if question is None or answer not in question.moves(drill.rules):
        return None
    return judge(question.position(drill.rules), Decision(0, Move(answer), Actor.PLAYER))


def record(
    tx: Tx, caller: Caller, serial: int, answer: str, verdict: DrillVerdict | None, indexes: Indexes | None
) -> DrillView:
    """Count an answer that has been marked, and ask the next question, which may need the `indexes`."""
    drill, account, press = current(tx, caller), access.admitted(tx, caller), f"{serial}:{answer}"
    if serial != drill.serial or verdict is None:
        return replace(
            _view(tx, caller, account.id, drill), note=None if press == drill.last_press else QuestionPassed()
        )
    had_weak_spots = weak_spots.progress(tx, account.id).to_learn > 0
    if isinstance(verdict, Verdict):
        weak_spots.note_answer(tx, account.id, verdict)
    answered = replace(_tallied(drill, right=verdict.right), serial=caller.interaction, last_press=press)
    if answered.is_over:
        answered = replace(answered, question=None, best_test=max(answered.right, drill.best_test or 0))
    else:
        answered = replace(answered, question=_next_question(tx, account.id, answered, indexes))
    drills.save(tx.db, account.id, answered.to_json())
    view = _view(tx, caller, account.id, answered)
    learned_the_last = had_weak_spots and view.weak_spots.all_learned
    occasion = DrillAnswer(drill.topic is DrillTopic.COUNTING, answered.streak, learned_the_last)
    return replace(
        view,
        verdict=verdict,
        learned_the_last=learned_the_last,
        badges=awards.award(tx, account.id, occasion),
        beat_best=drill.best_test is not None and answered.best_test != drill.best_test,
    )


def _tallied(drill: Drill, *, right: bool) -> Drill:
    if drill.topic is DrillTopic.COUNTING:
        drill = replace(drill, counting_skill=skill_after(drill.counting_skill, right=right))
    elif drill.topic is DrillTopic.TEST and not right:
        drill = replace(drill, test_misses=(*drill.test_misses, drill.asked))
    return replace(drill, asked=drill.asked + 1, right=drill.right + right, streak=drill.streak + 1 if right else 0)


def _load(tx: Tx, account: int) -> Drill | None:
    stored = drills.load(tx.db, account)
    return Drill.from_json(stored) if stored else None


def _next_question(tx: Tx, account: int, drill: Drill, indexes: Indexes | None) -> Question:
    dice, last = random.Random(tx.new_secret()), drill.question
    topic, skill, right, unlearned = drill.topic, drill.counting_skill, drill.right, habits.unlearned(tx.db, account)
    if topic is DrillTopic.TEST:  # It is as hard for everyone.
        topic, skill, right, unlearned = TEST[drill.asked], 0, len(TEST) // 2, []
    if topic is DrillTopic.INDEXES:
        assert indexes is not None
        return next_index_question(dice, indexes, right, last if isinstance(last, IndexQuestion) else None)
    if topic is DrillTopic.COUNTING:
        return next_count_question(dice, last if isinstance(last, CountQuestion) else None, skill)
    return next_move_question(dice, topic, unlearned, last.spot if isinstance(last, MoveQuestion) else None)


def _view(tx: Tx, caller: Caller, account: int, drill: Drill) -> DrillView:
    return DrillView(drill, tx.settings(caller.guild), weak_spots.progress(tx, account))
