"""The daily challenge: each server's questions, and each player's latest try."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.core import Move
from bot.store import Db
from bot.store.scores import MOST_RANKED, NOT_BARRED


@dataclass(slots=True, kw_only=True)
class ChallengeTry:
    """A player's latest try at the challenge.

    `cost` is that of the misses, in millionths of a bet. `streak` counts this day once it is `finished`.
    """

    account: int
    guild: int
    day: int
    answers: list[Move] = field(default_factory=list)
    correct: int = 0
    cost: int = 0
    finished: float | None = None
    streak: int = 0
    posted: bool = False


class Result(NamedTuple):
    """A row of the day's board."""

    account: int
    name: str
    correct: int
    cost: int


_BOARD = f"guild = :guild AND day = :day AND finished IS NOT NULL AND account {NOT_BARRED}"


def questions_json(db: Db, guild: int, day: int) -> str | None:
    row = db.execute("SELECT json FROM challenges WHERE guild = ? AND day = ?", (guild, day)).fetchone()
    return str(row[0]) if row else None


def add_questions_json(db: Db, guild: int, day: int, json: str) -> None:
    """The first to be stored stands. Yesterday's is kept, for a try that began before midnight."""
    db.execute("INSERT INTO challenges VALUES (?, ?, ?) ON CONFLICT (guild, day) DO NOTHING", (guild, day, json))
    db.execute("DELETE FROM challenges WHERE guild = ? AND day < ?", (guild, day - 1))


def latest_try(db: Db, account: int) -> ChallengeTry | None:
    sql = "SELECT guild, day, answers, correct, cost, finished, streak, posted FROM challenge_tries WHERE account = ?"
    if (row := db.execute(sql, (account,)).fetchone()) is None:
        return None
    guild, day, answers, correct, cost, finished, streak, posted = row
    return ChallengeTry(
        account=account,
        guild=guild,
        day=day,
        answers=list(map(Move, answers.split())),
        correct=correct,
        cost=cost,
        finished=finished,
        streak=streak,
        posted=bool(posted),
    )


def save_try(db: Db, row: ChallengeTry) -> None:
    sql = """INSERT INTO challenge_tries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (account) DO UPDATE SET
             day = excluded.day, answers = excluded.answers, correct = excluded.correct, cost = excluded.cost,
             finished = excluded.finished, streak = excluded.streak, posted = excluded.posted"""
    result = row.correct, row.cost, row.finished, row.streak, int(row.posted)
    db.execute(sql, (row.account, row.guild, row.day, " ".join(row.answers), *result))


def best(db: Db, guild: int, day: int, most: int) -> list[Result]:
    sql = f"""SELECT account, (SELECT name FROM accounts a WHERE a.id = account), correct, cost FROM challenge_tries
              WHERE {_BOARD} ORDER BY correct DESC, cost, finished, account LIMIT :most"""
    return [Result(*row) for row in db.execute(sql, {"guild": guild, "day": day, "most": most}).fetchall()]


def place(db: Db, row: ChallengeTry) -> int | None:
    """A try's place on the day's board, or None outside the ranked. Equal results share a place."""
    sql = f"""SELECT count(*) FROM (SELECT 1 FROM challenge_tries WHERE {_BOARD} AND correct >= :correct
              AND (correct > :correct OR cost < :cost) LIMIT {MOST_RANKED}) ahead"""
    values = {"guild": row.guild, "day": row.day, "correct": row.correct, "cost": row.cost}
    ahead = int(db.execute(sql, values).fetchone()[0])
    return ahead + 1 if ahead < MOST_RANKED else None
