"""A hint: the values of the moves that a player can make now."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.coach import odds
from bot.coach.odds import Position
from bot.core import Move


@dataclass(frozen=True, slots=True)
class Advice:
    """`values` are per opening bet, best first. `risk` is of a bust or, for insurance, of a ten in the hole."""

    position: Position
    values: dict[Move, float]
    risk: float
    limit: int | None

    @property
    def best(self) -> Move:
        return next(iter(self.values))


def advise(position: Position, available: Collection[Move]) -> Advice:
    values = odds.move_values(position)
    ranked = sorted((move for move in values if move in available), key=values.__getitem__, reverse=True)
    risk = odds.ten_chance(position) if position.insurance else odds.bust_chance(position)
    limit = odds.best_limit(position) if position.mode.game.asks_limit else None
    return Advice(position, {move: values[move] for move in ranked}, risk, limit)
