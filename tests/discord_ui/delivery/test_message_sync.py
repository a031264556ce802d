"""Edits that cross, fail or queue."""

import asyncio
import itertools
from types import SimpleNamespace

import pytest

from bot.service.management import seasons
from bot.store import Lock
from tests.harness.fake_discord import http_error
from tests.harness.stories import ANN, BEN, story

HITS = "2S 10C 3H 7D 4S 5S 6S"


def stall_next_request(told, seconds, *, after_it_lands=False):
    request = told.discord.request

    async def stalled(*args):
        told.discord.request = request
        await asyncio.sleep(0 if after_it_lands else seconds)
        result = await request(*args)
        await asyncio.sleep(seconds if after_it_lands else 0)
        return result

    told.discord.request = stalled


@story
async def test_a_press_that_overtakes_the_answer_to_start_is_not_painted_over(told):
    stall_next_request(told, 1, after_it_lands=True)
    starting = asyncio.create_task(told.start(HITS))
    await asyncio.sleep(0.5)
    await told.press(ANN, told.shown[0], "hit")
    await starting
    await asyncio.sleep(10)
    assert len(told.shown) == 2 and "**9**" in told.shown[-1].text


@story
async def test_a_slow_hit_twice_and_then_stay_ends_on_the_result(told):
    hand = (await told.start(HITS)).shown
    stall_next_request(told, 1.5)
    slow = asyncio.create_task(told.press(ANN, hand, "hit"))
    await asyncio.sleep(0.2)
    await told.press(ANN, (await told.press(ANN, hand, "hit")).shown, "stay")
    await slow
    assert ["Review" in message.labels for message in told.shown] == [False, False, False, True]


@story
async def test_an_edit_that_fails_is_retried_and_the_turn_runs_from_when_it_is_shown(told):
    round_ = await told.table()
    await asyncio.sleep(29.7)
    edit = told.discord.request

    async def failing_edits(route, *args):
        if route == "probe":
            return await edit(route, *args)
        seconds, error = next(failures)
        await asyncio.sleep(seconds)
        raise error

    failures = itertools.cycle([(0, http_error(503, 0)), (0, ConnectionResetError()), (300, TimeoutError())])
    told.discord.request = failing_edits
    await asyncio.sleep(100)
    assert told.timed_out == 1 and "Ann's turn" in told.now_showing(round_).text
    told.discord.request = edit
    while "Ben's turn" not in told.now_showing(round_).text:
        await asyncio.sleep(0.1)
    assert 28 < told.seconds_on_show(round_) < 31
    await asyncio.sleep(29)
    assert told.timed_out == 1
    await asyncio.sleep(2)
    assert told.timed_out == 2


@pytest.mark.slow
@story
async def test_live_turns_go_first_and_what_a_stop_leaves_undrawn_is_drawn_later(told):
    hands = [
        (await told.start(user=SimpleNamespace(id=100 + n, display_name="P", admin=False), channel=10 + n % 3)).shown
        for n in range(200)
    ]
    round_ = await told.table()
    await told.restart()
    await asyncio.sleep(33)
    assert "Ben's turn" in told.now_showing(round_).text
    assert 0 < sum("Time ran out" in told.now_showing(hand).text for hand in hands) < 50
    await told.restart()
    await asyncio.sleep(120)
    assert all("Time ran out" in told.now_showing(hand).text for hand in hands)


@story
async def test_a_table_that_closes_while_its_message_is_on_the_way_is_shown_closed(told):
    stall_next_request(told, 1)
    opening = asyncio.create_task(told.command(ANN, "table"))
    await asyncio.sleep(0.5)
    await told.services.runner.write(Lock(), seasons.begin, 1)
    await opening
    await asyncio.sleep(2)
    assert "closed" in told.shown[-1].text and len(told.discord.messages) == 1


@story
async def test_a_moved_table_leaves_nothing_behind_even_if_discord_fails(told):
    await told.command(ANN, "table")
    moved = await told.command(BEN, "table")
    told.discord.troubles = [(503, 0)] * 2
    await told.restart()
    await asyncio.sleep(20)
    assert list(told.discord.messages) == [moved.shown.id]


@story
async def test_an_old_copy_is_redrawn_in_constant_time(told):
    first = hand = (await told.start("AS 9C KH 7D")).shown

    async def statements_for_a_stale_press():
        statements = []
        told.store.db.set_trace_callback(statements.append)
        shown = (await told.press(ANN, first, "again")).shown
        told.store.db.set_trace_callback(None)
        assert shown.buttons == hand.buttons
        return len(statements)

    counts = []
    for _ in range(2):
        for _ in range(40):
            told.stacker.waiting.append("AS 9C KH 7D")
            hand = (await told.press(ANN, hand, "again")).shown
        await asyncio.sleep(100)
        counts.append(await statements_for_a_stale_press())
    assert counts[0] == counts[1]


@story
async def test_an_edit_that_lands_long_after_its_timeout_is_painted_over(told):
    round_, request, late = await told.table(), told.discord.request, []

    async def lands_late(route, effect, *args):
        if route in ("probe", "delete"):
            return await request(route, effect, *args)
        told.discord.request = request
        late.append(effect)
        return await asyncio.sleep(300)

    await asyncio.sleep(25)
    told.discord.request = lands_late
    await asyncio.sleep(15)
    await told.press(BEN, told.now_showing(round_), "stay")
    await asyncio.sleep(5)
    late[0]()
    assert "Ben's turn" in told.now_showing(round_).text
    await asyncio.sleep(10)
    assert "Ben's turn" not in told.now_showing(round_).text


@story
async def test_results_are_not_kept_once_graded_nor_piled_up_while_grading_lags(story):
    kept = story.bot.dispatcher.messages._messages
    story.monkeypatch.setattr("bot.discord_ui.delivery.message_sync.MOST_AWAITING_GRADES", 2)

    async def surrender_wrongly():  # Only its grade says that this earns no badge.
        await story.press(ANN, (await story.start("10S 6C KH 9D")).shown, "surrender")

    async with story.services.grader._turn:
        for _ in range(4):
            await surrender_wrongly()
        assert len(kept) == 2
    await asyncio.sleep(5)
    hand = (await story.start()).shown
    assert list(kept) == [hand.id]
