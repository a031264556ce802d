"""The first three places of each finished week, season and tournament."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from bot.store import Db


class Contest(StrEnum):
    """The kind of contest that a podium is for."""

    WEEK = auto()
    SEASON = auto()
    TOURNAMENT = auto()


class Placed(NamedTuple):
    """One player on a podium.

    `figure_tenths` is net winnings, or a tournament's stack. One who is forgotten or barred has no name.
    """

    place: int
    account: int
    name: str
    figure_tenths: int
    prize_tenths: int = 0


class Podium(NamedTuple):
    """The first places of one finished contest.

    `number` is the week's, the season's, or the tournament's id. `at` is when it ended.
    """

    contest: Contest
    number: int
    at: float
    placed: Sequence[Placed]


def save(db: Db, guild: int, podium: Podium) -> None:
    sql = "INSERT INTO podiums VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
    for position, each in enumerate(podium.placed):
        result = each.place, each.account, each.figure_tenths, each.prize_tenths
        db.execute(sql, (guild, podium.contest.value, podium.number, position, podium.at, *result))


def get(db: Db, guild: int, contest: Contest, number: int) -> Podium | None:
    sql = """SELECT p.at, p.place, p.account, CASE WHEN a.barred = 1 THEN '' ELSE a.name END, p.figure, p.prize
             FROM podiums p JOIN accounts a ON a.id = p.account
             WHERE p.guild = ? AND p.kind = ? AND p.number = ? ORDER BY p.position"""
    rows = db.execute(sql, (guild, contest.value, number)).fetchall()
    return Podium(contest, number, rows[0][0], [Placed(*row[1:]) for row in rows]) if rows else None


def latest(db: Db, guild: int, skip: int, most: int) -> list[Podium]:
    sql = "SELECT kind, number FROM podiums WHERE guild = ? AND position = 0 ORDER BY at DESC, kind LIMIT ? OFFSET ?"
    found = db.execute(sql, (guild, most, skip)).fetchall()
    return [podium for kind, number in found if (podium := get(db, guild, Contest(kind), number))]


def count_trophies(db: Db, account: int) -> tuple[int, int]:
    """How many weeks a player has won, and how many podiums of any kind they have stood on."""
    sql = """SELECT count(CASE WHEN kind = 'week' AND place = 1 THEN 1 END), count(*) FROM podiums
             WHERE account = ? AND figure > 0"""
    cups, podiums = db.execute(sql, (account,)).fetchone()
    return cups, podiums
