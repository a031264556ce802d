"""Grading finished rounds, some time after the press that finished them."""

from dataclasses import replace
from itertools import compress
from typing import NamedTuple

from bot.coach.review import Grade, Verdict, grade, review
from bot.core.decisions import Actor
from bot.service.badges import awards
from bot.service.badges.occasions import GradedHand
from bot.service.context import Tx
from bot.service.game.live_round import as_dealt, as_played
from bot.service.learning.weak_spots import Spot
from bot.store import DamagedRound, cups, grades, habits, rounds
from bot.store.rounds import RoundRow

BATCH = 50
_FEW = 500
_MOST_COUNTED = 10_000


class Mistake(NamedTuple):
    """A departure from the chart: the cell that it was made in, and what it cost."""

    cell: str
    cost: float


class SeatMark(NamedTuple):
    """What the coach made of one seat.

    `luck_bets` is the result less what the play was worth, in opening bets, so a hand played for 0 has it too.
    """

    account: int
    grade: Grade
    luck_bets: float
    mistakes: list[Mistake]
    rights: list[bool]  # For each of the player's moves, whether it was right without a hint.
    hand: GradedHand  # Its run is yet to be filled in.


class RoundMark(NamedTuple):
    """What the coach made of a round. A hand of the cup counts for nothing but the cost of its mistakes, in bets."""

    round: int
    finished: float
    seats: list[SeatMark]
    cup: int | None = None
    cost: float = 0


def is_nearly_done(tx: Tx) -> bool:
    return grades.count_waiting(tx.db, _FEW + 1, tx.shards) <= _FEW


def backlog(tx: Tx) -> int:
    return grades.count_waiting(tx.db, _MOST_COUNTED, tx.shards)


def next_batch(tx: Tx) -> list[RoundRow]:
    rows = []
    for round_id in grades.waiting(tx.db, BATCH, tx.shards):
        if (row := rounds.get(tx.db, round_id)) is None:
            raise DamagedRound(round_id, "is missing")
        rows.append(row)
    return rows


def assess(rows: list[RoundRow]) -> list[RoundMark]:
    """Have the coach mark these rounds. Slow, and needs no database: give it to a worker."""
    return [_mark(row) for row in rows]


def verdicts(row: RoundRow, *, teach: bool) -> list[Verdict]:
    return review(as_dealt(row), row.decisions, [seat.limit for seat in row.seats], row.gone, teach=teach)


def save(tx: Tx, marks: list[RoundMark]) -> None:
    for mark in marks:
        if not grades.dequeue(tx.db, mark.round):
            continue
        if mark.cup:
            cups.add_cost(tx.db, mark.cup, mark.seats[0].account, mark.cost)
            continue
        for position, (account, judged, luck_bets, mistakes, rights, hand) in enumerate(mark.seats):
            if not grades.save_expected(tx.db, mark.round, account, judged.expected_tenths, luck_bets):
                continue  # The player has since been reset or forgotten.
            if judged.decisions:
                grades.add_decisions(
                    tx.db,
                    account,
                    mark.finished,
                    decisions=judged.decisions,
                    correct=judged.correct,
                    hinted=judged.hinted,
                )
                run = grades.extend_run(tx.db, account, rights)
                awards.award_for_grade(tx, mark.round, position, account, hand._replace(run=run))
            for mistake in mistakes:
                habits.add_mistake(tx.db, account, *mistake)


def _mark(row: RoundRow) -> RoundMark:
    for_one_chip = as_played(replace(row, seats=[replace(seat, bet=1) for seat in row.seats]))
    try:
        judged = verdicts(row, teach=False)
    except (LookupError, ValueError) as error:  # It replays, but with cards that its shoe does not hold.
        raise DamagedRound(row.id, "cannot be graded") from error
    seats = []
    for index, sitter in enumerate(row.seats):
        per_chip = grade(for_one_chip, judged, index)
        luck_bets = (for_one_chip.seats[index].net_tenths - per_chip.expected_tenths) / 10
        own = [each for each in judged if each.decision.seat == index and each.decision.actor.is_player]
        mistakes = [found for each in own if not each.right and (found := mistake_in(each))]
        rights = [each.right and each.decision.actor is not Actor.HINTED for each in own]
        right_moves = [each.decision.move for each in compress(own, rights)]
        hand = GradedHand(for_one_chip.seats[index].hands, right_moves, 0)
        scaled = replace(per_chip, expected_tenths=per_chip.expected_tenths * sitter.bet)
        seats.append(SeatMark(sitter.account.id, scaled, luck_bets, mistakes, rights, hand))
    return RoundMark(
        row.id, row.finished or 0, seats, row.tournament, sum(each.cost for each in judged if not each.right)
    )


def mistake_in(verdict: Verdict) -> Mistake | None:
    """The departure from the chart in a decision, if any. Missing what the count called for is not one."""
    if verdict.chart_move is verdict.decision.move:
        return None
    if verdict.position.insurance:
        return Mistake(habits.INSURANCE, verdict.cost)
    cell = verdict.cell
    return Mistake(str(Spot.of(cell, verdict)), verdict.cost) if cell and cell.is_on_chart else None
