"""The daily challenge: one try at the server's ten questions. It moves no chips."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core import Move, Rules
from bot.service import refusals
from bot.service.accounts import access
from bot.service.badges import awards
from bot.service.badges.occasions import FinishedChallenge
from bot.service.context import Caller, Tx
from bot.service.learning import challenge_questions
from bot.service.learning.challenge_questions import QUESTIONS, Questions
from bot.service.refusals import Refusal
from bot.service.settings import Settings
from bot.store import challenges, holds
from bot.store.accounts import Account
from bot.store.challenges import ChallengeTry, Result

TOP = 5


class QuestionsWanted(NamedTuple):
    """The answer when the day has no questions yet: choose them from these, and ask again."""

    secret: bytes
    rules: Rules


@dataclass(frozen=True, slots=True, kw_only=True)
class ChallengeView:
    """A player's try as it is shown. `top` and `place` are there once it has finished."""

    questions: Questions
    own: ChallengeTry
    name: str
    settings: Settings
    top: tuple[Result, ...] = ()
    place: int | None = None
    asked_again: bool = False  # They came for another try, and the day's is used.
    badges: tuple[str, ...] = ()  # Those that the last answer earned.
    note: Refusal | None = None


def start(tx: Tx, caller: Caller, questions_json: str | None = None) -> ChallengeView | QuestionsWanted:
    """Begin today's try, or show how it stands. One that midnight cut short comes back first."""
    account = access.admitted(tx, caller)
    last = challenges.latest_try(tx.db, account.id)
    if last and last.day == tx.day:
        return replace(_view(tx, account, last), asked_again=last.finished is not None)
    if last and last.day == tx.day - 1 and last.finished is None:
        return replace(_view(tx, account, last), note=refusals.YesterdaysTryFirst())
    if holds.find(tx.db, tx.hashed("challenge", caller.user, caller.guild), tx.now):
        raise refusals.ChallengeTaken(tx.midnight)
    if challenges.questions_json(tx.db, caller.guild, tx.day) is None:
        if questions_json is None:
            return QuestionsWanted(tx.hashed("questions", tx.day, caller.guild), tx.settings(caller.guild).rules)
        challenges.add_questions_json(tx.db, caller.guild, tx.day, questions_json)
    streak = last.streak if last and last.finished is not None and last.day == tx.day - 1 else 0
    own = ChallengeTry(account=account.id, guild=caller.guild, day=tx.day, streak=streak)
    challenges.save_try(tx.db, own)
    return _view(tx, account, own)


def answer(tx: Tx, caller: Caller, day: int, number: int, move: Move) -> ChallengeView:
    """Answer one question. `number` counts from 0."""
    account, own = _own_try(tx, caller, day)
    if number != len(own.answers) or own.finished is not None:
        repeated = number >= 0 and own.answers[number:] == [move]
        return replace(_view(tx, account, own), note=None if repeated else refusals.QuestionPassed())
    puzzle = _questions(tx, own).puzzles[number]
    if move not in puzzle.costs:
        raise refusals.MoveNotAllowed(move)
    own.answers.append(move)
    own.correct += move is puzzle.best
    own.cost += puzzle.costs[move]
    badges: tuple[str, ...] = ()
    if len(own.answers) == QUESTIONS:
        own.finished, own.streak = tx.now, own.streak + 1
        badges = awards.award(tx, account.id, FinishedChallenge(QUESTIONS - own.correct))
    challenges.save_try(tx.db, own)
    return replace(_view(tx, account, own), badges=badges)


def result(tx: Tx, caller: Caller, day: int) -> ChallengeView:
    """The caller's finished try of that day."""
    account, own = _own_try(tx, caller, day)
    if own.finished is None:  # The answers must stay hidden until then.
        raise refusals.OutdatedButton
    return _view(tx, account, own)


def set_posted(tx: Tx, caller: Caller, day: int, posted: bool) -> ChallengeView:
    """Mark a result as shared, which it is only once. Set it back if Discord did not take the message."""
    view = result(tx, caller, day)
    if posted and view.own.posted:
        raise refusals.AlreadyShared
    view.own.posted = posted
    challenges.save_try(tx.db, view.own)
    return view


def _own_try(tx: Tx, caller: Caller, day: int) -> tuple[Account, ChallengeTry]:
    account = access.admitted(tx, caller)
    own = challenges.latest_try(tx.db, account.id)
    if own is None or own.day != day or day < tx.day - 1:
        raise refusals.ChallengeOver
    return account, own


def _questions(tx: Tx, own: ChallengeTry) -> Questions:
    if (stored := challenges.questions_json(tx.db, own.guild, own.day)) is None:
        raise refusals.ChallengeOver
    return challenge_questions.from_json(stored)


def _view(tx: Tx, account: Account, own: ChallengeTry) -> ChallengeView:
    view = ChallengeView(
        questions=_questions(tx, own),
        own=own,
        name=account.name,
        settings=tx.settings(own.guild),
    )
    if own.finished is None or not own.guild:  # People who play in direct messages are strangers to each other.
        return view
    return replace(view, top=tuple(challenges.best(tx.db, own.guild, own.day, TOP)), place=challenges.place(tx.db, own))
