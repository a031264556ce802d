"""Running scores and leaderboards. Every query reads a bounded stretch of one index, however big the server."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

from bot.core.state import Seat
from bot.store import Db

DAY_SECONDS = 86_400
MOST_RANKED = 1_000
ACCURACY_FROM = 50  # Also written in the index scores_by_accuracy.


class Span(IntEnum):
    ALL = 0
    WEEK = 1
    TODAY = 2

    def period(self, now: float) -> int:
        """Which week or day it is. Both turn at 00:00 UTC, and weeks on Monday."""
        day = int(now // DAY_SECONDS)
        return (0, (day + 3) // 7, day)[self]


class Ranking(StrEnum):
    WINNINGS = "winnings"
    CHIPS = "chips"
    WINS = "wins"
    ACCURACY = "accuracy"


class Tally(NamedTuple):
    net_tenths: int = 0
    wins: int = 0
    losses: int = 0
    ties: int = 0


class Standing(NamedTuple):
    account: int
    name: str
    chips_tenths: int
    net_tenths: int = 0
    wins: int = 0
    losses: int = 0
    ties: int = 0
    decisions: int = 0
    correct: int = 0


class Board(NamedTuple):
    guild: int
    span: Span
    period: int
    ranking: Ranking


_THIS_BOARD = "FROM scores WHERE guild = :guild AND span = :span AND period = :period"
# For each ranking: its rows' account column, where they are, and their order.
_RANKED = {
    Ranking.WINNINGS: ("account", _THIS_BOARD, "net DESC, margin DESC"),
    Ranking.WINS: ("account", _THIS_BOARD, "wins DESC, margin DESC"),
    Ranking.ACCURACY: ("account", f"{_THIS_BOARD} AND decisions >= {ACCURACY_FROM}", "accuracy DESC, decisions DESC"),
    Ranking.CHIPS: ("id", "FROM accounts WHERE guild = :guild AND user IS NOT NULL", "chips DESC"),
}
_ADDED = ", ".join(
    f"{column} = iif(excluded.period > period, 0, {column}) + excluded.{column}"
    for column in ("net", "wins", "losses", "ties", "margin", "decisions", "correct")
)
_ADD = f"""INSERT INTO scores (account, guild, span, period, net, wins, losses, ties, margin)
           VALUES (:account, :guild, 0, 0, :net, :wins, :losses, :ties, :wins - :losses),
                  (:account, :guild, 1, :week, :net, :wins, :losses, :ties, :wins - :losses),
                  (:account, :guild, 2, :day, :net, :wins, :losses, :ties, :wins - :losses)
           ON CONFLICT DO UPDATE SET period = excluded.period, {_ADDED} WHERE excluded.period >= period"""


def periods(now: float) -> dict[str, int]:
    return {"week": Span.WEEK.period(now), "day": Span.TODAY.period(now)}


def add(db: Db, guild: int, account: int, seat: Seat, now: float) -> None:
    wins, losses, ties = seat.score
    result = {"net": seat.net_tenths, "wins": wins, "losses": losses, "ties": ties}
    db.execute(_ADD, {"account": account, "guild": guild, **result, **periods(now)})


def ranked(db: Db, board: Board) -> list[int]:
    """The accounts at the top, in order."""
    column, rows, order = _RANKED[board.ranking]
    # One row comes back, because each row fetched is a turn at the interpreter's lock.
    sql = f"SELECT group_concat({column}) FROM (SELECT {column} {rows} ORDER BY {order}, {column} LIMIT {MOST_RANKED})"
    ids = db.execute(sql, board._asdict()).fetchone()[0]
    return [int(account) for account in ids.split(",")] if ids else []


def standing(db: Db, board: Board, account: int) -> Standing:
    sql = """SELECT a.id, a.name, a.chips, s.net, s.wins, s.losses, s.ties, s.decisions, s.correct FROM accounts a
             LEFT JOIN scores s ON s.account = a.id AND s.span = ? AND s.period = ? WHERE a.id = ?"""
    row = db.execute(sql, (board.span, board.period, account)).fetchone()
    return Standing(*(row[:3] if row[3] is None else row))


def total(db: Db, board: Board) -> Tally:
    sql = "SELECT net, wins, losses, ties FROM totals WHERE guild = :guild AND span = :span AND period = :period"
    return Tally(*db.execute(sql, board._asdict()).fetchone() or ())
