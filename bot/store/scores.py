"""Running scores and leaderboards. Every query reads a bounded stretch of one index, however big the server."""

from enum import StrEnum
from typing import NamedTuple

from bot.core.state import Seat
from bot.store import Db
from bot.store.accounts import Account
from bot.store.periods import Span

MOST_RANKED = 1_000
ACCURACY_FROM = 50  # Also written in the index scores_by_accuracy.
# Accuracy is ranked as if everyone had missed this many more, so that a short perfect record is no place to stop.
ADDED_MISSES = 3


class Ranking(StrEnum):
    """What a board is ranked by."""

    WINNINGS = "winnings"
    CHIPS = "chips"
    WINS = "wins"
    ACCURACY = "accuracy"


class Tally(NamedTuple):
    """Results, summed."""

    net_tenths: int = 0
    wins: int = 0
    losses: int = 0
    ties: int = 0


class Standing(NamedTuple):
    """One player's figures on a leaderboard.

    `chips_tenths` includes what is staked. `decisions` includes the `hinted`, and none of those is `correct`.
    """

    account: int
    name: str
    chips_tenths: int
    net_tenths: int = 0
    wins: int = 0
    losses: int = 0
    ties: int = 0
    decisions: int = 0
    correct: int = 0
    hinted: int = 0
    ranked_wins: int = 0

    @property
    def rating(self) -> float:
        """What the board of accuracy is ranked by, from 0 to 1. The column `accuracy` holds the same."""
        return self.correct / (self.decisions + ADDED_MISSES)


class Board(NamedTuple):
    """One of a server's leaderboards. `period` says which week or day."""

    guild: int
    span: Span
    period: int
    ranking: Ranking


class _Order(NamedTuple):
    """A ranking's rows, their account column, and the keys that they are sorted by, highest first."""

    rows: str
    account: str
    keys: tuple[str, ...]


NOT_BARRED = "NOT IN (SELECT id FROM accounts WHERE guild = :guild AND barred = 1)"
_THIS_BOARD = f"FROM scores WHERE guild = :guild AND span = :span AND period = :period AND account {NOT_BARRED}"
_THESE_ACCOUNTS = f'FROM accounts WHERE guild = :guild AND "user" IS NOT NULL AND unlisted = 0 AND id {NOT_BARRED}'
_ORDERS = {
    Ranking.WINNINGS: _Order(_THIS_BOARD, "account", ("net", "margin")),
    Ranking.WINS: _Order(_THIS_BOARD, "account", ("ranked_wins", "margin")),
    Ranking.ACCURACY: _Order(f"{_THIS_BOARD} AND decisions >= {ACCURACY_FROM}", "account", ("accuracy", "decisions")),
    Ranking.CHIPS: _Order(_THESE_ACCOUNTS, "id", ("chips + staked",)),
}
_ADDED = ", ".join(
    f"{column} = excluded.{column} + CASE WHEN excluded.period = scores.period THEN scores.{column} ELSE 0 END"
    for column in ("net", "wins", "losses", "ties", "margin", "ranked_wins", "decisions", "correct", "hinted")
)
_INSERT = "INSERT INTO scores (account, guild, span, period, net, wins, losses, ties, margin, ranked_wins) VALUES"
_ALL, _WEEK, _DAY = (
    f"(:account, :guild, {span}, {period}, :net, :wins, :losses, :ties, :margin, :ranked_wins)"
    for span, period in enumerate(("0", ":week", ":day"))
)
_ADD = f"""{_INSERT} {_ALL}, {_WEEK}, {_DAY} ON CONFLICT (account, span)
           DO UPDATE SET period = excluded.period, {_ADDED} WHERE excluded.period >= scores.period"""


def periods(now: float) -> dict[str, int]:
    return {"week": Span.WEEK.period(now), "day": Span.TODAY.period(now)}


def add(db: Db, account: Account, round_id: int, seat: Seat, now: float, *, ranks_wins: bool) -> None:
    wins, losses, ties = seat.score
    result = {"net": seat.net_tenths, "wins": wins, "losses": losses, "ties": ties, "margin": wins - losses}
    result["ranked_wins"] = wins if ranks_wins else 0
    values = {"account": account.id, "guild": account.guild, "round": round_id, **result, **periods(now)}
    if db.execute(_ADD, values).rowcount < len(Span):
        # A wrong clock dated this player's rounds ahead. Their week and day start again, from this round.
        db.execute(
            "UPDATE seats SET misdated = 1 WHERE account = :account AND net IS NOT NULL AND round != :round", values
        )
        db.execute("DELETE FROM scores WHERE account = :account AND span > 0", values)
        db.execute(f"{_INSERT} {_WEEK}, {_DAY}", values)


def ranked_count(db: Db, board: Board) -> int:
    sql = f"SELECT count(*) FROM (SELECT 1 {_ORDERS[board.ranking].rows} LIMIT {MOST_RANKED}) top"
    return int(db.execute(sql, board._asdict()).fetchone()[0])


def ranked(db: Db, board: Board, skip: int, most: int) -> list[int]:
    rows, account, keys = _ORDERS[board.ranking]
    sql = f"SELECT {account} {rows} ORDER BY {' DESC, '.join(keys)} DESC, {account} LIMIT :most OFFSET :skip"
    return [each for (each,) in db.execute(sql, board._asdict() | {"skip": skip, "most": most}).fetchall()]


def place(db: Db, board: Board, account_id: int) -> int | None:
    """An account's place on a board, or None if it is not ranked. Equal records share a place."""
    rows, account, keys = _ORDERS[board.ranking]
    own = db.execute(
        f"SELECT {', '.join(keys)} {rows} AND {account} = :id", board._asdict() | {"id": account_id}
    ).fetchone()
    if own is None:
        return None
    values = {f"key{number}": value for number, value in enumerate(own)}
    better = f"({', '.join(keys)}) > (:{', :'.join(values)})"
    sql = f"SELECT count(*) FROM (SELECT 1 {rows} AND {better} LIMIT {MOST_RANKED}) top"
    ahead = int(db.execute(sql, board._asdict() | values).fetchone()[0])
    return ahead + 1 if ahead < MOST_RANKED else None


def standing(db: Db, board: Board, account: int) -> Standing:
    sql = """SELECT a.id, a.name, a.chips + a.staked, s.net, s.wins, s.losses, s.ties, s.decisions, s.correct, s.hinted,
                    s.ranked_wins
             FROM accounts a LEFT JOIN scores s ON s.account = a.id AND s.span = ? AND s.period = ? WHERE a.id = ?"""
    row = db.execute(sql, (board.span, board.period, account)).fetchone()
    return Standing(*(row[:3] if row[3] is None else row))


def total(db: Db, board: Board) -> Tally:
    sql = "SELECT net, wins, losses, ties FROM totals WHERE guild = :guild AND span = :span AND period = :period"
    return Tally(*db.execute(sql, board._asdict()).fetchone() or ())
