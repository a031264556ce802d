from datetime import datetime

import pytest

from bot.service.local_time import next_weekly, read_time, read_zone, suggest_zones
from bot.service.refusals import BadTime, BadZone

FRIDAY, SUNDAY = 4, 6


def test_times_are_read_as_people_write_them():
    for typed in ("20:00", "8pm", " 8 PM", "8:00 p.m.", "20", "20.00", "20h", "20h00", "2000", "20 Uhr", "２０時"):
        assert read_time(typed) == 20 * 60, typed
    assert [read_time(each) for each in ("12am", "12:30pm", "noon", "0:05", "830", "23:59")] == [
        0,
        750,
        720,
        5,
        510,
        1439,
    ]
    for typed in ("", "24:00", "20:60", "13pm", "0am", "8:5", "-1", "evening", "20:00 CET", "٢٠"):
        with pytest.raises(BadTime):
            read_time(typed)


def test_zones_are_read_by_name_or_city_and_suggested():
    typed = ("europe/berlin", "New York", "São Paulo", "utc")
    assert list(map(read_zone, typed)) == ["Europe/Berlin", "America/New_York", "America/Sao_Paulo", "UTC"]
    assert list(map(read_zone, ("Istanbul", "Louisville"))) == ["Europe/Istanbul", "America/Kentucky/Louisville"]
    for typed in ("Europe", "Mars/Olympus", "EST", "UTC+2", "../zone.tab", "", "\0"):
        with pytest.raises(BadZone):
            read_zone(typed)
    assert suggest_zones("ber")[:2] == ["Europe/Berlin", "Atlantic/Bermuda"] and suggest_zones("zzz") == []
    assert all(read_zone(each) == each for each in suggest_zones(""))


@pytest.mark.parametrize(
    ("weekday", "time", "zone", "starts"),
    [
        (FRIDAY, "20:00", "Europe/Berlin", ["2026-03-20 19:00", "2026-03-27 19:00", "2026-04-03 18:00"]),
        (SUNDAY, "2:30", "Europe/Berlin", ["2026-03-22 01:30", "2026-03-29 01:30", "2026-04-05 00:30"]),  # No 2:30.
        (SUNDAY, "2:30", "Europe/Berlin", ["2026-10-18 00:30", "2026-10-25 00:30", "2026-11-01 01:30"]),  # Two.
        (SUNDAY, "0:10", "Australia/Sydney", ["2026-09-26 14:10", "2026-10-03 14:10", "2026-10-10 13:10"]),
        (FRIDAY, "8pm", "America/New_York", ["2026-10-31 00:00", "2026-11-07 01:00"]),
    ],
)
def test_a_weekly_time_keeps_to_its_zones_clocks(weekday, time, zone, starts):
    first, *later = (datetime.fromisoformat(f"{each}Z").timestamp() for each in starts)
    assert next_weekly(weekday, read_time(time), zone, first - 1) == first
    assert [next_weekly(weekday, read_time(time), zone, each) for each in (first, *later[:-1])] == later
