"""Weak spots: the decisions that a player gets wrong, filed so that a drill can ask them again."""

from __future__ import annotations

from typing import NamedTuple

from bot.coach.cells import Cell
from bot.coach.review import Verdict
from bot.service.context import Tx
from bot.store import habits


class Spot(NamedTuple):
    """A cell of the chart, as a mistake is filed under it.

    With `after_a_hit`, the chart's first choice was no longer allowed, so two cards would be another question.
    """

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


class SpotCounts(NamedTuple):
    """How many of a player's weak spots are still to be learned, and how many have been."""

    to_learn: int
    learned: int

    @property
    def all_learned(self) -> bool:
        return bool(self.learned) and not self.to_learn


def progress(tx: Tx, account: int) -> SpotCounts:
    return SpotCounts(*habits.count(tx.db, account))


def note_answer(tx: Tx, account: int, verdict: Verdict) -> None:
    """File a drill's answer: a miss makes a weak spot, and right answers learn one."""
    if verdict.position.insurance:
        missed, answered = habits.INSURANCE, {habits.INSURANCE}
    elif cell := verdict.cell:
        missed = str(Spot.of(cell, verdict))
        # They differ if the rules have changed since the mistake, or for a total that takes three cards.
        answered = {missed, str(Spot(cell, len(verdict.position.cards) > 2))}
    else:
        return
    if not verdict.right:
        habits.add_drill_miss(tx.db, account, missed, verdict.cost)
        return
    for spot in answered:
        habits.add_right_answer(tx.db, account, spot)
