"""Grading finished rounds, some time after the press that finished them."""

from bot.coach.review import Grade, Verdict, grade, review
from bot.service.context import Tx
from bot.service.live_round import as_dealt, as_played
from bot.store import DamagedRound, grades, rounds
from bot.store.rounds import RoundRow

BATCH = 25
Graded = list[tuple[RoundRow, list[Grade]]]


def next_batch(tx: Tx) -> list[RoundRow]:
    rows = []
    for round_id in grades.waiting(tx.db, BATCH):
        if (row := rounds.get(tx.db, round_id)) is None:
            raise DamagedRound(round_id, "is missing")
        rows.append(row)
    return rows


def assess(rows: list[RoundRow]) -> Graded:
    """Slow, and needs no database: run it on the coach's thread."""
    return [(row, _grades(row)) for row in rows]


def verdicts(row: RoundRow) -> list[Verdict]:
    return review(as_dealt(row), row.decisions, [seat.limit for seat in row.seats])


def _grades(row: RoundRow) -> list[Grade]:
    finished = as_played(row)
    try:
        judged = verdicts(row)
    except (LookupError, ValueError) as error:  # It replays, but with cards that its shoe does not hold.
        raise DamagedRound(row.id, "cannot be graded") from error
    return [grade(finished, judged, seat) for seat in range(len(row.seats))]


def save(tx: Tx, graded: Graded) -> None:
    for row, marks in graded:
        if not grades.dequeue(tx.db, row.id):
            continue
        for seat, mark in zip(row.seats, marks, strict=True):
            account = seat.account.id
            if grades.save_expected(tx.db, row.id, account, mark.expected_tenths) and mark.decisions:
                grades.add_decisions(
                    tx.db,
                    account,
                    row.finished or 0,
                    decisions=mark.decisions,
                    correct=mark.correct,
                    hinted=mark.hinted,
                )
