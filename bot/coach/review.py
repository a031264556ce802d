"""Judging a finished round's decisions against the best ones."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from bot.coach.cells import Cell
from bot.coach.chart import Rule
from bot.coach.counting import Count
from bot.coach.edge import house_edge
from bot.coach.lessons import Lesson, chart_lesson, lesson
from bot.coach.odds import EQUAL, Position, best_limit, best_move, limit_value, move_values
from bot.core import Card, Move, Round, step
from bot.core.decisions import Actor, Decision
from bot.core.rules import RAISING_MOVES


@dataclass(frozen=True, slots=True)
class Verdict:
    """Per opening bet: `cost` is against the best affordable choice, and `drag` is what this one move gave up.

    Both are exact, for a fine point too. The fields after them are those of a `Lesson`.
    """

    decision: Decision
    position: Position
    best: Move
    cost: float
    drag: float
    _: KW_ONLY
    chart_move: Move | None = None
    rule: Rule | None = None
    count: Count | None = None
    count_changed_it: bool = False

    @property
    def right(self) -> bool:
        return self.cost <= EQUAL or self.fine_point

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

    Grading can leave out `teach`: only a decision that cost something then gets a lesson, and with no count.
    """
    verdicts, state = [], dealt
    for number, decision in enumerate(decisions, 1):
        position = Position.of(state.view(), decision.seat, gone)
        verdicts.append(judge(position, decision, limits[decision.seat], teach=teach))
        if number < len(decisions):
            state, _ = step(state, decision.move, seat=decision.seat)
    return verdicts


def judge(position: Position, decision: Decision, limit: int | None = None, *, teach: bool = True) -> Verdict:
    """The verdict on one decision, in a round or a drill."""
    values = move_values(position)
    affordable = {move: value for move, value in values.items() if not (decision.short and move in RAISING_MOVES)}
    best = best_move(affordable)
    assumed = values[Move.DECLINE if position.insurance else best]  # The house edge assumes no insurance.
    drag = assumed - values[decision.move]
    if decision.actor is Actor.SET_LIMIT and limit is not None:
        better = best_limit(position)
        cost = limit_value(position, better) - limit_value(position, limit)
        return LimitVerdict(decision, position, best, cost, drag, limit=limit, best_limit=better)
    cost = values[best] - values[decision.move]
    if teach:
        taught = lesson(position, affordable)
    elif cost > EQUAL:
        taught = chart_lesson(position, affordable)
    else:
        taught = Lesson()
    return Verdict(
        decision,
        position,
        best,
        cost,
        drag,
        chart_move=taught.chart_move,
        rule=taught.rule,
        count=taught.count,
        count_changed_it=taught.count_changed_it,
    )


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
