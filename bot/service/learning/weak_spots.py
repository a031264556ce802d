"""What a mistake is filed under, so that a drill can ask the same decision again."""

from __future__ import annotations

from typing import NamedTuple

from bot.coach.cells import Cell
from bot.coach.review import Verdict


class Spot(NamedTuple):
    """With `after_a_hit`, the chart's first choice was no longer allowed, so two cards would be another question."""

    cell: Cell
    after_a_hit: bool = False

    def __str__(self) -> str:
        return f"{self.cell}+" if self.after_a_hit else str(self.cell)

    @staticmethod
    def parse(text: str) -> Spot:
        return Spot(Cell.parse(text.removesuffix("+")), text.endswith("+"))

    @staticmethod
    def of(cell: Cell, verdict: Verdict) -> Spot:
        return Spot(cell, len(verdict.position.cards) > 2 and bool(verdict.rule and verdict.rule.instead_of))
