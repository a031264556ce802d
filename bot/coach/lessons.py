"""What a hint or a verdict teaches, beyond the values of the moves."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from bot.coach.chart import RuleOfThumb, chart
from bot.coach.counting import Count
from bot.coach.indexes import Index, moves_by_the_count, nearest_index
from bot.coach.odds import EQUAL, Position
from bot.core import Move


@dataclass(frozen=True, slots=True, kw_only=True)
class Lesson:
    """The chart's move and the rule behind it. Outside `casino` all is left empty.

    The rest is for a lasting shoe: the count, the hand's nearest index, and the moves that a counter may rightly make.
    """

    chart_move: Move | None = None
    rule: RuleOfThumb | None = None
    count: Count | None = None
    index: Index | None = None
    by_the_count: frozenset[Move] = frozenset()

    def fields(self) -> dict[str, Any]:
        """To make a hint or a verdict that teaches this."""
        return {name: getattr(self, name) for name in Lesson.__dataclass_fields__}


def lesson(position: Position, available: Collection[Move]) -> Lesson:
    if not position.mode.game.finite_shoe:
        return Lesson()
    chart_move, rule = Move.DECLINE, None
    if not position.insurance:
        strategy = chart(position.rules)
        chart_move, rule = strategy.move(position, available), strategy.rule(position, available)
    if position.unseen is None:
        return Lesson(chart_move=chart_move, rule=rule)
    return Lesson(
        chart_move=chart_move,
        rule=rule,
        count=Count.of(position.unseen),
        index=nearest_index(position, available),
        by_the_count=moves_by_the_count(position, available, chart_move),
    )


def falls_short(move: Move, values: Mapping[Move, float]) -> bool:
    return max(values.values()) - values[move] > EQUAL
