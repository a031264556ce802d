"""A hint: the values of the moves that a player can make now."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.coach import odds
from bot.coach.lessons import Lesson, falls_short, lesson
from bot.coach.odds import Position
from bot.core import Move


@dataclass(frozen=True, slots=True)
class Advice(Lesson):
    """A hint. `values` are per opening bet, best first. `risk` is of a bust or, for insurance, of a ten in the hole."""

    position: Position
    values: dict[Move, float]
    risk: float
    limit: int | None

    @property
    def best(self) -> Move:
        return next(iter(self.values))

    @property
    def fine_point(self) -> bool:
        """Whether, on a fresh shoe, these exact cards prefer another move to the chart's."""
        return self.position.is_fresh and self.chart_move is not None and falls_short(self.chart_move, self.values)


def advise(position: Position, available: Collection[Move]) -> Advice:
    every_value = odds.move_values(position)
    ranked = sorted((move for move in every_value if move in available), key=every_value.__getitem__, reverse=True)
    values = {move: every_value[move] for move in ranked}
    risk = odds.ten_chance(position) if position.insurance else odds.bust_chance(position)
    limit = odds.best_limit(position) if position.mode.game.asks_limit else None
    return Advice(position, values, risk, limit, **lesson(position, values).fields())
