"""Days, breaks and deadlines follow Discord's time, whatever the host's clock says or does."""

import asyncio
import re

from bot.service.accounts import access
from bot.store import periods
from tests.harness.stories import ANN, BEN, story

DAY, YEAR = 86_400, 365 * 86_400


async def on_break(told, user):
    return await told.services.runner.read(access.break_ends, user.id) is not None


@story
async def test_a_wrong_host_clock_is_warned_of_and_changes_no_deadline(told):
    for channel, told.host_error in enumerate((-40, YEAR), 1):
        await told.restart()
        assert 28 < told.seconds_on_show((await told.start(channel=channel)).shown) < 31
    assert re.findall(r"seconds (behind|ahead of) Discord", told.caplog.text) == ["behind", "ahead of"]


@story
async def test_a_machine_that_slept_learns_the_time_before_it_acts(told):
    await told.start()
    await asyncio.sleep(10)
    told.discord.slept += DAY
    await asyncio.sleep(28)
    assert told.timed_out == 0 and abs(told.services.clock.now() - told.discord.now()) < 1


@story
async def test_dates_that_were_stored_a_year_ahead_heal(told):
    await told.confirm(BEN, "break", length="day")
    told.discord.slept += YEAR  # What a release that went by a wrong host clock would have stored.
    await told.command(ANN, "daily")
    await told.start("AS 9C KH 7D")
    await told.confirm(BEN, "break", length="day")
    await told.start(channel=11)
    await asyncio.sleep(1)
    told.discord.slept -= YEAR
    await told.restart()

    assert "You collected" in (await told.command(ANN, "daily")).shown.text
    await told.start("AS 9C KH 7D")
    today = periods.Span.TODAY.period(told.discord.now())
    assert told.value(f"SELECT net FROM scores WHERE span = 2 AND period = {today}") == 150
    await asyncio.sleep(DAY - 100)
    assert told.timed_out == 1 and await on_break(told, BEN)
    await asyncio.sleep(200)
    assert not await on_break(told, BEN)


@story
async def test_a_time_that_is_wrong_for_a_while_ends_no_break_early(told):
    await told.confirm(BEN, "break", length="week")
    for shift in (-YEAR, YEAR):
        told.discord.slept += shift
        assert "on a break" in (await told.start(user=BEN)).shown.text
        await asyncio.sleep(10)
    await asyncio.sleep(6 * DAY)
    assert await on_break(told, BEN)
