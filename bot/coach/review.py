"""Judging a finished round's decisions against the best ones."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.coach.edge import house_edge
from bot.coach.odds import Position, best_limit, best_move, limit_value, move_values
from bot.core import Move, Round, step
from bot.core.decisions import Actor, Decision
from bot.core.rules import RAISING_MOVES

_EQUAL = 1e-9


@dataclass(frozen=True, slots=True)
class Verdict:
    """Per opening bet: `cost` is against the best affordable choice, and `drag` is what this one move gave up."""

    decision: Decision
    position: Position
    best: Move
    cost: float
    drag: float

    @property
    def right(self) -> bool:
        return self.cost <= _EQUAL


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


def review(dealt: Round, decisions: Sequence[Decision], limits: Sequence[int | None]) -> list[Verdict]:
    """A verdict on each decision, given the round as it was dealt and each seat's limit."""
    verdicts, state = [], dealt
    for number, decision in enumerate(decisions, 1):
        verdicts.append(_judge(Position.of(state.view(), decision.seat), decision, limits[decision.seat]))
        if number < len(decisions):
            state, _ = step(state, decision.move, seat=decision.seat)
    return verdicts


def _judge(position: Position, decision: Decision, limit: int | None) -> Verdict:
    values = move_values(position)
    best = best_move({move: value for move, value in values.items() if not (decision.short and move in RAISING_MOVES)})
    assumed = values[Move.DECLINE if position.insurance else best]  # The house edge assumes no insurance.
    drag = assumed - values[decision.move]
    if decision.actor is Actor.SET_LIMIT and limit is not None:
        better = best_limit(position)
        cost = limit_value(position, better) - limit_value(position, limit)
        return LimitVerdict(decision, position, best, cost, drag, limit=limit, best_limit=better)
    return Verdict(decision, position, best, values[best] - values[decision.move], drag)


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
