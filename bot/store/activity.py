"""How many members played on each day in each server. It holds counts, and names nobody.

An account keeps the last day on which it was dealt in. When that changes, a trigger adds one to the new day's counts.
"""

from typing import NamedTuple

from bot.store import Db
from bot.store.periods import DAY_SECONDS, week_began


class Day(NamedTuple):
    """One UTC day's players. Of them, `newcomers` had never played, and `first_this_week` had not since Monday."""

    day: int
    players: int = 0
    newcomers: int = 0
    first_this_week: int = 0


def note_play(db: Db, account: int, day: int) -> None:
    sql = "UPDATE accounts SET active_day = :day WHERE id = :account AND active_day != :day"
    db.execute(sql, {"account": account, "day": day})


def days(db: Db, guild: int, first: int, last: int) -> list[Day]:
    """Every day from `first` to `last` inclusive, also those on which nobody played."""
    sql = "SELECT day, players, newcomers, first_this_week FROM activity WHERE guild = ? AND day BETWEEN ? AND ?"
    found = {row[0]: Day(*row) for row in db.execute(sql, (guild, first, last))}
    return [found.get(day, Day(day)) for day in range(first, last + 1)]


def players_in_week(db: Db, guild: int, week: int) -> int:
    monday = week_began(week) // DAY_SECONDS
    return sum(day.first_this_week for day in days(db, guild, monday, monday + 6))
