"""Game night through restarts, outages and refusals. A story begins on a Friday, at 08:00 UTC."""

import asyncio

from tests.harness.fake_discord import EPOCH, http_error
from tests.harness.stories import ANN, BEN, BOSS, story

MINUTE, WEEK = 60, 7 * 86_400
START = EPOCH + 3_600


async def schedule(told, **options):
    return await told.command(BOSS, "admin schedule", **{"weekday": "friday", "time": "9am"} | options)


async def until(told, moment):
    await asyncio.sleep(moment - told.discord.now())


async def down_until(told, moment):
    await told.restart(moment - told.discord.now())
    await asyncio.sleep(2)


def sign_ups(told):
    return [each for each in told.discord.posted.values() if "sign up" in each.text]


async def report(told):
    return (await told.command(BOSS, "admin report")).shown.text


@story
async def test_it_opens_once_and_keeps_its_hour_through_restarts(told):
    await schedule(told, buy_in=100)
    await down_until(told, START - 31 * MINUTE)
    assert sign_ups(told) == []
    await down_until(told, START - 15 * MINUTE)
    (board,) = sign_ups(told)
    for person in (ANN, BEN):
        await told.press(person, board, "t-enter")
    await schedule(told, buy_in=100)  # The same again, which changes nothing.
    await down_until(told, START - MINUTE)
    await until(told, START + 1)
    assert abs(told.value("SELECT started FROM tournaments") - START) < 1 and len(sign_ups(told)) == 1
    await until(told, START + WEEK - 29 * MINUTE)
    assert len(sign_ups(told)) == 2 and told.staked == 0


@story
async def test_it_opens_up_to_ten_minutes_late_and_is_skipped_after_that(told):
    await schedule(told, buy_in=100)
    await down_until(told, START + 9 * MINUTE)
    assert 100 < told.seconds_on_show(sign_ups(told)[0]) <= 120
    await asyncio.sleep(5 * MINUTE)
    await down_until(told, START + WEEK + 11 * MINUTE)
    assert len(sign_ups(told)) == 1 and "was skipped" in await report(told)

    await until(told, START + 2 * WEEK - 29 * MINUTE)
    board = sign_ups(told)[1]
    assert "was skipped" not in await report(told)
    for person in (ANN, BEN):
        await told.press(person, board, "t-enter")
    await down_until(told, START + 2 * WEEK + 11 * MINUTE)
    assert "called off" in told.now_showing(board).text and told.staked == 0 and "was skipped" in await report(told)
    await down_until(told, START + 5 * WEEK + 11 * MINUTE)
    assert f"<t:{START + 5 * WEEK:.0f}:d> was skipped" in await report(told)


@story
async def test_a_hosts_wrong_clock_neither_opens_nor_skips_it(told):
    await schedule(told)
    told.host_error = 365 * 86_400
    await told.restart()
    await until(told, START - 31 * MINUTE)
    assert sign_ups(told) == []
    await until(told, START - 29 * MINUTE)
    assert len(sign_ups(told)) == 1


@story
async def test_it_waits_for_a_tournament_in_its_way_and_a_change_calls_its_sign_up_off(told):
    await schedule(told, buy_in=100)
    await until(told, START - 35 * MINUTE)
    await told.command(ANN, "tournament")
    await until(told, START - 26 * MINUTE)
    assert sign_ups(told) == []
    await until(told, START - 24 * MINUTE)
    await told.press(ANN, sign_ups(told)[0], "t-enter")
    await schedule(told, time="8:37")
    await asyncio.sleep(3)
    first, second = sign_ups(told)
    assert "called off" in told.now_showing(first).text and told.staked == 0 and told.seconds_on_show(second) < 60
    await told.command(BOSS, "admin schedule", weekday="off")
    await asyncio.sleep(2 * WEEK)
    assert "called off" in told.now_showing(second).text and len(sign_ups(told)) == 2


@story
async def test_a_channel_that_refuses_shows_in_the_report_and_is_given_up(told):
    tries, refusal = [], (403, 50001)

    def refuse(*_):
        tries.append(told.discord.now())
        raise http_error(*refusal)

    told.discord._post = refuse
    await schedule(told)
    await until(told, START + MINUTE)
    assert "The last was not posted: I need permission" in await report(told)
    await asyncio.sleep(5 * WEEK)
    assert len(tries) == 3 and "Stopped: I need permission" in await report(told)

    await schedule(told)
    assert "⚠️" not in await report(told)
    refusal = (404, 10003)
    await asyncio.sleep(3 * WEEK)
    assert len(tries) == 4 and "its channel was deleted" in await report(told)
