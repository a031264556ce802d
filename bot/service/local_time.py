"""Times of day and time zones as people type them, and when a weekly time next comes round."""

import re
import unicodedata
from datetime import datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.service.refusals import BadTime, BadZone

UTC = "UTC"
_TIME = re.compile(
    r"(?P<hour>[0-9]{1,2})(?:[:.h時]?(?P<minute>[0-9]{2})分?|[h時])?(?:(?P<half>[ap])\.?m\.?|uhr|h)?",
)
_NAMED_TIMES = {"noon": "12:00", "midnight": "0:00"}
# The first two look like New York's and Denver's time, but have no daylight saving. The others are no places.
_MISLEADING = {"EST", "MST", "Factory", "localtime"}
_REGIONS = ("Africa/", "America/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/")
_COMMON = (
    UTC,
    *(f"America/{city}" for city in ("Los_Angeles", "Denver", "Chicago", "New_York", "Mexico_City", "Sao_Paulo")),
    *(f"Europe/{city}" for city in ("London", "Berlin", "Paris", "Madrid", "Istanbul", "Moscow")),
    *(f"Asia/{city}" for city in ("Kolkata", "Singapore", "Tokyo")),
    "Australia/Sydney",
)


def read_time(typed: str) -> int:
    """Minutes past midnight, from a time such as `20:00`, `8pm`, `8.30 p.m.` or `20h30`."""
    text = "".join(unicodedata.normalize("NFKC", typed).lower().split())
    if found := _TIME.fullmatch(_NAMED_TIMES.get(text, text)):
        hour, minute, half = int(found["hour"]), int(found["minute"] or 0), found["half"]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return (hour % 12 + 12 * (half == "p") if half else hour) * 60 + minute
    raise BadTime(typed)


def read_zone(typed: str) -> str:
    """A zone's proper name, from that name in any letter case, or from its city alone."""
    wanted = _folded(typed)
    if exact := _zones().get(wanted):
        return exact
    cities = [name for key, name in _zones().items() if name.startswith(_REGIONS) and key.endswith(f"/{wanted}")]
    if cities:  # Several are one place and its aliases, like Europe/Istanbul and Asia/Istanbul.
        return min(cities, key=lambda name: (name not in _COMMON, -name.count("/"), name))
    raise BadZone(typed)


def suggest_zones(typed: str) -> list[str]:
    """The zones whose names hold this text: common ones first, then cities that begin with it."""
    if not (wanted := _folded(typed)):
        return list(_COMMON)
    found = {name: key for key, name in _zones().items() if wanted in key and name.startswith((*_REGIONS, UTC))}
    return sorted(found, key=lambda name: (name not in _COMMON, f"/{wanted}" not in found[name], name))


def next_weekly(weekday: int, minute: int, zone: str, after: float) -> float:
    """The first moment after this one at which that zone's clocks show that time on that weekday.

    When the clocks go forward over the time it comes that much later, and when they show it twice it is the first.
    """
    clocks = ZoneInfo(zone)
    today = datetime.fromtimestamp(after, clocks).date()
    day = today - timedelta((today.weekday() - weekday) % 7)
    while (moment := datetime.combine(day, time(*divmod(minute, 60)), clocks).timestamp()) <= after:
        day += timedelta(weeks=1)
    return moment


@cache
def _zones() -> dict[str, str]:
    return {_folded(name): name for name in available_timezones() - _MISLEADING}


def _folded(name: str) -> str:
    """With no capitals or accents, so that São Paulo finds Sao_Paulo."""
    letters = (each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    return "_".join("".join(letters).lower().split())
