"""What a hint or a verdict teaches, beyond the values of the moves."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from bot.coach.chart import Rule, chart
from bot.coach.counting import Count
from bot.coach.odds import EQUAL, Position, best_move, move_values
from bot.core import Move


@dataclass(frozen=True, slots=True)
class Lesson:
    """`rule` is the one behind `chart_move`. `count` is for a lasting shoe. Outside `casino` all is left empty."""

    chart_move: Move | None = None
    rule: Rule | None = None
    count: Count | None = None
    count_changed_it: bool = False


def lesson(position: Position, values: dict[Move, float]) -> Lesson:
    """`values` are those of the moves that the player can make."""
    charted = chart_lesson(position, values)
    if position.unseen is None:
        return charted
    fresh = move_values(position.on_fresh_shoe())
    usual = best_move({move: fresh[move] for move in values})
    return replace(charted, count=Count.of(position.unseen), count_changed_it=falls_short(usual, values))


def chart_lesson(position: Position, available: Collection[Move]) -> Lesson:
    """Without the count, which takes a second calculation."""
    if not position.mode.game.finite_shoe:
        return Lesson()
    if position.insurance:
        return Lesson(Move.DECLINE)
    strategy = chart(position.rules)
    return Lesson(strategy.move(position, available), strategy.rule(position, available))


def falls_short(move: Move, values: Mapping[Move, float]) -> bool:
    return max(values.values()) - values[move] > EQUAL
