"""A player's time runs only while they can see their turn and reach us."""

import asyncio

from bot.store import StoreBusy
from tests.harness.stories import ANN, BEN, failing_edits, story
from tests.soak.witness import WEEK


@story
async def test_a_hand_that_discord_refused_waits_and_start_brings_it_to_any_channel(told):
    told.discord.locked_channels = {10}
    await told.start(bet="500")
    await told.restart()
    await asyncio.sleep(86_400)
    assert (told.timed_out, told.staked) == (0, 500)
    back = await told.start(channel=11)
    assert "Bet 500" in back.shown.text and "could not show it" in back.notes[0] and told.staked == 500
    await asyncio.sleep(29)
    assert "Review" in (await told.press(ANN, back.shown, "stay")).shown.labels


@story
async def test_a_hand_that_is_never_shown_waits_a_week_and_is_not_refunded(told):
    told.discord.locked_channels = {10}
    await told.start(bet="500")
    await asyncio.sleep(WEEK - 5)
    assert told.timed_out == 0
    await asyncio.sleep(10)
    assert told.timed_out == 1 and told.value("SELECT chips FROM accounts") == 5_000


@story
async def test_a_turn_whose_answer_and_repaint_are_refused_waits_too(told):
    hand = (await told.start("2S 10C 3H 7D 4S 10S")).shown
    told.discord.locked_channels = {10}
    await told.press(ANN, hand, "hit")
    await asyncio.sleep(3_600)
    assert told.timed_out == 0 and "**9**" in (await told.start(channel=11)).shown.text


@story
async def test_a_silent_link_plays_nobody_and_gives_the_whole_time_back(told):
    round_ = await told.table()
    for seconds in (100, 20):  # Past the deadline, and ending just before it.
        await asyncio.sleep(5)
        told.discord.go_silent(seconds)
        await asyncio.sleep(seconds + 20)
        assert told.timed_out == 0
        assert 9 < told.seconds_on_show(round_) < 16
        await told.restart()
    await asyncio.sleep(31)
    assert told.timed_out == 1


@story
async def test_a_table_that_cannot_be_shown_plays_on(told):
    deleted, _ = await told.table(channel=10), await told.table(channel=11)
    del told.discord.messages[deleted.id]
    told.discord.locked_channels = {11}
    await asyncio.sleep(130)
    assert (told.timed_out, told.staked) == (4, 0)
    await asyncio.sleep(300)
    assert told.value("SELECT count(*) FROM sessions") == 0


@story
async def test_nobody_is_dealt_into_a_lobby_that_was_never_shown(told):
    told.discord.locked_channels = {10}
    await told.command(ANN, "table", bet="500")
    await asyncio.sleep(31)
    assert (told.staked, told.value("SELECT count(*) FROM rounds")) == (0, 0)


@story
async def test_time_in_which_presses_are_turned_away_never_counts(told):
    hand, write = (await told.start()).shown, told.store.write

    async def busy(*_):
        raise StoreBusy

    await asyncio.sleep(25)
    told.store.write = busy
    assert "very busy" in (await told.press(ANN, hand, "stay")).shown.text
    told.store.write = write
    await asyncio.sleep(20)
    await told.start(user=BEN, late=8)  # Dropped, in the same channel.
    await asyncio.sleep(29)
    assert told.timed_out == 0
    await asyncio.sleep(2)
    assert told.timed_out == 1


@story
async def test_one_request_serves_many_hands_and_an_idle_bot_makes_none(told):
    request, probes = told.discord.request, []

    def counted(route, *args):
        probes.extend([route] if route == "probe" else [])
        return request(route, *args)

    told.discord.request = counted
    for channel in range(50):
        await told.start(channel=channel + 1)
    await asyncio.sleep(100)
    assert told.timed_out == 50 and len(probes) < 25
    probes.clear()
    await asyncio.sleep(86_400)
    assert probes == []


@story
async def test_a_session_that_keeps_failing_holds_up_no_other(told):
    await told.start(guild=2, channel=20)
    await told.start()
    told.store.observer.execute("INSERT INTO settings VALUES (2, 'junk')")
    await asyncio.sleep(1_000)
    assert told.timed_out == 1 and len(told.caplog.records) == 1
    told.caplog.clear()


@story
async def test_a_round_dealt_from_a_lobby_that_we_thought_lost_waits_to_be_shown(told):
    request = told.discord.request

    async def lands_and_fails(*args):
        await request(*args)
        raise ConnectionResetError

    told.discord.request = lands_and_fails
    await told.command(ANN, "table", bet="500")
    told.discord.request = failing_edits(request)
    told.stacker.waiting[:] = ["10S 10C 6H 9D"]
    await told.press(ANN, next(iter(told.discord.messages.values())), "deal")
    await asyncio.sleep(300)
    assert (told.timed_out, told.staked) == (0, 500)


@story
async def test_a_block_by_cloudflare_is_no_verdict_on_the_message(told):
    round_ = await told.table()
    told.discord.request = failing_edits(told.discord.request, 403, 40333)
    await told.press(ANN, round_, "stay")
    await asyncio.sleep(300)
    assert told.timed_out == 0


@story
async def test_a_brief_silence_over_the_deadline_leaves_time_to_press_again(told):
    await told.table()
    await asyncio.sleep(28)
    told.discord.go_silent(2.8)
    await asyncio.sleep(5)
    assert told.timed_out == 0
    await asyncio.sleep(3)
    assert told.timed_out == 1


@story
async def test_a_result_that_was_lost_on_the_way_is_shown_by_the_next_start(told):
    told.discord.locked_channels = {10}
    await told.start("AS 9C KH 7D", bet="500")
    told.discord.locked_channels = set()
    await asyncio.sleep(3_600)
    back = await told.start()
    assert "You win 750!" in back.shown.text and "could not show it" in back.notes[0] and told.staked == 0
    await asyncio.sleep(1)
    assert not (await told.start()).notes and told.staked == 10
