"""The cells of the chart that each player gets wrong, and which of them are learned."""

from typing import NamedTuple

from bot.store import Db

INSURANCE = "insurance"  # In place of a cell.
ANSWERS_TO_LEARN = 2


class Habit(NamedTuple):
    """A cell that was misplayed in real rounds: how often, and at what cost in bets."""

    cell: str
    times: int
    cost: float


_ADD = f"""INSERT INTO habits VALUES (?, ?, ?, ?, ?, {ANSWERS_TO_LEARN}) ON CONFLICT (account, cell) DO UPDATE SET
           times = habits.times + excluded.times, cost = habits.cost + excluded.cost,
           drill_cost = habits.drill_cost + excluded.drill_cost, answers_owed = excluded.answers_owed"""


def add_mistake(db: Db, account: int, cell: str, cost: float) -> None:
    db.execute(_ADD, (account, cell, 1, cost, 0.0))


def add_drill_miss(db: Db, account: int, cell: str, cost: float) -> None:
    db.execute(_ADD, (account, cell, 0, 0.0, cost))


def add_right_answer(db: Db, account: int, cell: str) -> None:
    sql = "UPDATE habits SET answers_owed = answers_owed - 1 WHERE account = ? AND cell = ? AND answers_owed > 0"
    db.execute(sql, (account, cell))


def costliest(db: Db, account: int, most: int) -> list[Habit]:
    """The mistakes made in play that are still to be learned."""
    sql = """SELECT cell, times, cost FROM habits WHERE account = ? AND times > 0 AND answers_owed > 0
             ORDER BY cost DESC, cell LIMIT ?"""
    return [Habit(*row) for row in db.execute(sql, (account, most))]


def unlearned(db: Db, account: int) -> list[str]:
    """The cells still to be learned, the most costly first."""
    sql = "SELECT cell FROM habits WHERE account = ? AND answers_owed > 0 ORDER BY cost + drill_cost DESC, cell"
    return [cell for (cell,) in db.execute(sql, (account,))]


def count(db: Db, account: int) -> tuple[int, int]:
    """How many cells are still to be learned, and how many have been."""
    sql = "SELECT count(CASE WHEN answers_owed > 0 THEN 1 END), count(*) FROM habits WHERE account = ?"
    to_learn, every = db.execute(sql, (account,)).fetchone()
    return to_learn, every - to_learn
