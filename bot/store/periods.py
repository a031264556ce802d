"""The calendar: days and weeks as numbers, counted from 1970 in UTC."""

from enum import IntEnum

DAY_SECONDS = 86_400


class Span(IntEnum):
    """The stretch of time that a board covers."""

    ALL = 0
    WEEK = 1
    TODAY = 2

    def period(self, now: float) -> int:
        """Which week or day it is. Both turn at 00:00 UTC, and weeks on Monday."""
        day = int(now // DAY_SECONDS)
        return (0, (day + 3) // 7, day)[self]


def week_began(week: int) -> int:
    return (week * 7 - 3) * DAY_SECONDS
