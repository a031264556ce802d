"""Judging a finished round's decisions against the best ones."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.coach.edge import house_edge
from bot.coach.odds import Position, best_move, move_values
from bot.core import Move, Round, step
from bot.core.decisions import Actor, Decision
from bot.core.rules import RAISING_MOVES

_EQUAL = 1e-9


@dataclass(frozen=True, slots=True)
class Verdict:
    """Per opening bet: `cost` is against the best affordable move, `drag` against what the house edge assumes."""

    decision: Decision
    position: Position
    best: Move
    cost: float
    drag: float

    @property
    def right(self) -> bool:
        return self.cost <= _EQUAL


@dataclass(frozen=True, slots=True)
class Grade:
    """A seat's own decisions, those it got right unaided, and what its play was worth on average."""

    decisions: int
    correct: int
    expected_tenths: float


def review(dealt: Round, decisions: Sequence[Decision]) -> list[Verdict]:
    """A verdict on each decision, given the round as it was dealt."""
    verdicts, state = [], dealt
    for number, decision in enumerate(decisions, 1):
        position = Position.of(state.view(), decision.seat)
        values = move_values(position)
        best = best_move(
            {move: value for move, value in values.items() if not (decision.short and move in RAISING_MOVES)}
        )
        assumed = values[Move.DECLINE] if position.insurance else max(values.values())
        chosen = values[decision.move]
        verdicts.append(Verdict(decision, position, best, values[best] - chosen, assumed - chosen))
        if number < len(decisions):
            state, _ = step(state, decision.move, seat=decision.seat)
    return verdicts


def grade(dealt: Round, verdicts: Sequence[Verdict], seat: int) -> Grade:
    own = [verdict for verdict in verdicts if verdict.decision.seat == seat]
    expected = -house_edge(dealt.mode, dealt.rules) - sum(verdict.drag for verdict in own)
    return Grade(
        decisions=sum(verdict.decision.actor.is_player for verdict in own),
        correct=sum(verdict.decision.actor is Actor.PLAYER and verdict.right for verdict in own),
        expected_tenths=expected * dealt.seats[seat].bet * 10,
    )
