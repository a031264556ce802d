"""The first three places of each finished cup, season and tournament."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from bot.store import Db

LISTED_FROM = 5  # A smaller tournament is not among the champions. Also written in the index podiums_by_time.


class Contest(StrEnum):
    """What a podium is for."""

    WEEK = auto()  # By net winnings, from before there were cups.
    CUP = auto()
    SEASON = auto()
    TOURNAMENT = auto()


class Placed(NamedTuple):
    """One player on a podium. `figure_tenths` is net winnings or a stack. The forgotten and barred have no name."""

    place: int
    account: int
    name: str
    figure_tenths: int
    prize_tenths: int = 0


class Podium(NamedTuple):
    """A contest's first three places. `number` is the week's, the season's, or the tournament's id."""

    contest: Contest
    number: int
    at: float  # When it ended.
    placed: Sequence[Placed]
    players: int = 0  # How many had a place, where that was counted.
    left_out: int = 0  # How many more share the last of these places.

    @property
    def is_by_winnings(self) -> bool:
        return self.contest in (Contest.WEEK, Contest.SEASON)

    def merit_of(self, placed: Placed) -> int | None:
        """The figure that a medal goes by. A stack's place was played for, and needs none."""
        return placed.figure_tenths if self.is_by_winnings else None


def save(db: Db, guild: int, podium: Podium) -> None:
    sql = "INSERT INTO podiums VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    for position, each in enumerate(podium.placed):
        result = each.place, each.account, each.figure_tenths, each.prize_tenths, podium.players, podium.left_out
        db.execute(sql, (guild, podium.contest.value, podium.number, position, podium.at, *result))


def get(db: Db, guild: int, contest: Contest, number: int) -> Podium | None:
    sql = """SELECT p.at, p.players, p.left_out,
                    p.place, p.account, CASE WHEN a.barred = 1 THEN '' ELSE a.name END, p.figure, p.prize
             FROM podiums p JOIN accounts a ON a.id = p.account
             WHERE p.guild = ? AND p.kind = ? AND p.number = ? ORDER BY p.position"""
    rows = db.execute(sql, (guild, contest.value, number)).fetchall()
    if not rows:
        return None
    at, players, left_out = rows[0][:3]
    return Podium(contest, number, at, [Placed(*row[3:]) for row in rows], players, left_out)


def latest(db: Db, guild: int, skip: int, most: int) -> list[Podium]:
    sql = f"""SELECT kind, number FROM podiums
              WHERE guild = ? AND position = 0 AND (kind <> 'tournament' OR players >= {LISTED_FROM})
              ORDER BY at DESC, kind, number DESC LIMIT ? OFFSET ?"""
    found = db.execute(sql, (guild, most, skip)).fetchall()
    return [podium for kind, number in found if (podium := get(db, guild, Contest(kind), number))]


def count_trophies(db: Db, account: int) -> tuple[int, int]:
    """How many weeks a player has won, and how many podiums of any kind they have stood on."""
    sql = """SELECT count(CASE WHEN kind IN ('week', 'cup') AND place = 1 THEN 1 END), count(*) FROM podiums
             WHERE account = ? AND (figure > 0 OR kind NOT IN ('week', 'season'))"""  # As `merit_of` has it.
    cups, podiums = db.execute(sql, (account,)).fetchone()
    return cups, podiums
