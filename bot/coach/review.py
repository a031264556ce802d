"""Judging a finished round's decisions against the best ones."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.coach.cells import Cell
from bot.coach.edge import house_edge
from bot.coach.lessons import Lesson, lesson
from bot.coach.odds import EQUAL, Position, best_limit, best_move, limit_value, move_values
from bot.core import Card, Move, Round, step
from bot.core.decisions import Actor, Decision
from bot.core.rules import RAISING_MOVES


@dataclass(frozen=True, slots=True)
class Verdict(Lesson):
    """How good one decision was.

    Per opening bet, `cost` is against the best affordable choice, and `drag` is what this one move gave up. Both are
    exact, also for a move that is right by the chart or by the count.
    """

    decision: Decision
    position: Position
    best: Move
    cost: float
    drag: float

    @property
    def right(self) -> bool:
        return self.cost <= EQUAL or self.fine_point or self.decision.move in self.by_the_count

    @property
    def right_by_count(self) -> bool:
        """Whether this was a counter's move on a lasting shoe, where the chart or the exact cards prefer another."""
        move = self.decision.move
        return move in self.by_the_count and not self.fine_point and (self.cost > EQUAL or move is not self.chart_move)

    @property
    def fine_point(self) -> bool:
        """Whether this was the chart's move on a fresh shoe, where the exact cards prefer `best`."""
        return self.position.is_fresh and self.decision.move is self.chart_move and self.cost > EQUAL

    @property
    def cell(self) -> Cell | None:
        return Cell.of(self.position)


@dataclass(frozen=True, slots=True)
class LimitVerdict(Verdict):
    """A limit chosen in mid-hand is one decision, and its `cost` is that of the whole limit."""

    limit: int
    best_limit: int


@dataclass(frozen=True, slots=True)
class Grade:
    """A seat's own decisions, those right without help, those hinted, and what its play was worth on average."""

    decisions: int
    correct: int
    hinted: int
    expected_tenths: float


def review(
    dealt: Round,
    decisions: Sequence[Decision],
    limits: Sequence[int | None],
    gone: Sequence[Card] | None = None,
    *,
    teach: bool = True,
) -> list[Verdict]:
    """A verdict on each decision, given the round as it was dealt, each seat's limit, and a lasting shoe's `gone`.

    Grading can leave out `teach`: only a decision that cost something then gets a lesson.
    """
    verdicts, state = [], dealt
    # A limit that is set in mid-hand, with or without a hint, is its player's last decision.
    last_chosen = {each.seat: number for number, each in enumerate(decisions, 1) if each.actor.is_player}
    for number, decision in enumerate(decisions, 1):
        limit = limits[decision.seat] if last_chosen.get(decision.seat) == number else None
        position = Position.of(state.view(), decision.seat, gone)
        verdicts.append(judge(position, decision, limit, teach=teach))
        if number < len(decisions):
            state, _ = step(state, decision.move, seat=decision.seat)
    return verdicts


def judge(position: Position, decision: Decision, limit: int | None = None, *, teach: bool = True) -> Verdict:
    """The verdict on one decision, in a round or a drill. `limit` is the one that this decision set, if any."""
    values = move_values(position)
    affordable = {move: value for move, value in values.items() if not (decision.short and move in RAISING_MOVES)}
    best = best_move(affordable)
    assumed = values[Move.DECLINE if position.insurance else best]  # The house edge assumes no insurance.
    drag = assumed - values[decision.move]
    if limit is not None:
        better = best_limit(position)
        cost = limit_value(position, better) - limit_value(position, limit)
        return LimitVerdict(decision, position, best, cost, drag, limit=limit, best_limit=better)
    cost = values[best] - values[decision.move]
    taught = lesson(position, affordable) if teach or cost > EQUAL else Lesson()
    return Verdict(decision, position, best, cost, drag, **taught.fields())


def grade(dealt: Round, verdicts: Sequence[Verdict], seat: int) -> Grade:
    own = [verdict for verdict in verdicts if verdict.decision.seat == seat]
    chosen = [verdict for verdict in own if verdict.decision.actor.is_player]
    unaided = [verdict for verdict in chosen if verdict.decision.actor is not Actor.HINTED]
    expected = -house_edge(dealt.mode, dealt.rules) - sum(verdict.drag for verdict in own)
    return Grade(
        decisions=len(chosen),
        correct=sum(verdict.right for verdict in unaided),
        hinted=len(chosen) - len(unaided),
        expected_tenths=expected * dealt.seats[seat].bet * 10,
    )
