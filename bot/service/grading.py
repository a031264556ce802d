"""Grading finished rounds, some time after the press that finished them."""

from bot.coach.review import Grade, grade, review
from bot.service.context import Tx
from bot.service.live_round import as_dealt
from bot.store import grades, rounds
from bot.store.rounds import RoundRow

BATCH = 25
Graded = list[tuple[RoundRow, list[Grade]]]


def next_batch(tx: Tx) -> list[RoundRow]:
    return [row for round_id in grades.waiting(tx.db, BATCH) if (row := rounds.get(tx.db, round_id))]


def assess(rows: list[RoundRow]) -> Graded:
    """Slow, and needs no database: run it on the coach's thread."""
    return [(row, _grades(row)) for row in rows]


def _grades(row: RoundRow) -> list[Grade]:
    dealt = as_dealt(row)
    verdicts = review(dealt, row.decisions, [seat.limit for seat in row.seats])
    return [grade(dealt, verdicts, seat) for seat in range(len(row.seats))]


def save(tx: Tx, graded: Graded) -> None:
    for row, marks in graded:
        if grades.dequeue(tx.db, row.id):
            for seat, mark in zip(row.seats, marks, strict=True):
                finished = row.finished or 0
                grades.save(
                    tx.db, row.id, seat.account.id, finished, mark.decisions, mark.correct, mark.expected_tenths
                )
