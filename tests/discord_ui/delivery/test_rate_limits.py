"""Discord's 429s and other refusals, through discord.py's own handling of them."""

import asyncio

import pytest

from bot.service.settings import Settings
from bot.store import config
from tests.harness.fake_discord import http_error
from tests.harness.stories import ANN, BEN, BOSS, story


def count_requests(told):
    request, routes = told.discord.request, []

    async def counted(route, *args):
        routes.append(route)
        return await request(route, *args)

    told.discord.request = counted
    return routes


@story
async def test_play_goes_on_after_a_global_rate_limit(told):
    await told.command(ANN, "table")
    told.discord.troubles = [(429, 0, 3, "global")]
    await asyncio.sleep(70)
    assert told.discord.troubles == [] and told.value("SELECT count(*) FROM rounds") == 1


@story
async def test_a_long_rate_limit_is_waited_out_and_the_newest_screen_follows(told):
    round_ = await told.table()
    await told.restart(down_seconds=0)
    await asyncio.sleep(20)
    request, refused = told.discord.request, []

    async def limited(route, *args):
        if route != "edit":
            return await request(route, *args)
        refused.append(told.discord.now())
        raise http_error(429, 0, 1_336)

    told.discord.request = limited
    await asyncio.sleep(1_300)
    assert len(refused) == 1 and told.timed_out == 1
    told.discord.request = request
    await asyncio.sleep(60)
    assert "Ben's turn" in told.now_showing(round_).text


@story
async def test_a_ban_is_logged_once_and_nothing_is_sent_or_staked_until_it_ends(told):
    await told.start()
    told.discord.ban(3_600)
    routes = count_requests(told)
    await asyncio.sleep(1_000)
    await told.start(user=BEN)
    await asyncio.sleep(2_590)
    assert (routes, told.staked, told.timed_out) == (["probe"], 10, 0)
    assert told.caplog.text.count("blocked this address") == 1
    await asyncio.sleep(60)
    assert told.timed_out == 1


@story
async def test_no_clock_fires_while_the_gateway_alone_is_silent(told):
    await told.start(bet="500")
    board = (await told.command(BOSS, "tournament", minutes=2)).shown
    await told.press(BEN, board, "t-enter")
    await told.press(BOSS, board, "t-start")
    await asyncio.sleep(10)
    told.discord.go_silent(300, ["gateway"])
    await asyncio.sleep(325)
    assert told.timed_out == 0 and 80 < told.seconds_on_show(board) < 100
    await asyncio.sleep(15)
    assert told.timed_out == 1


@story
async def test_a_press_does_not_wait_for_a_redraw_that_used_up_a_rate_limit(told):
    round_ = await told.table()
    told.discord.reset_seconds = 2
    while "Ben's turn" not in told.now_showing(round_).text:
        await asyncio.sleep(0.05)
    began = told.discord.now()
    result = await told.press(BEN, told.now_showing(round_), "stay")
    assert "bj:join" in " ".join(result.shown.buttons) and told.discord.now() - began < 0.3


@story
async def test_a_game_sent_as_a_follow_up_is_edited_by_its_own_id(told):
    board = (await told.command(BOSS, "tournament", minutes=2)).shown
    await told.press(BEN, board, "t-enter")
    board = (await told.press(BOSS, board, "t-start")).shown
    read = told.store.read

    async def slowly(work):
        await asyncio.sleep(2.4)
        return await read(work)

    told.store.read = slowly
    assert "Stack 1,000" in (await told.press(BEN, board, "t-play")).notes[0]
    told.store.read = read
    await asyncio.sleep(130)
    assert [each.text for each in told.shown if "Stack 1,000" in each.text and not each.private] == []
    assert any(each.private and "called off" in each.text for each in told.shown)


@pytest.mark.parametrize("refusal", [(400, 20009), (400, 50045), (400, 50046), (413, 0), (403, 50013), (400, 99999)])
def test_a_refused_picture_is_followed_by_the_hand_in_text(database, caplog, monkeypatch, refusal):
    async def tell(told):
        config.save_settings_json(told.store.observer, 1, Settings().to_json())
        told.discord.troubles = [refusal]
        hand = (await told.start()).shown
        assert hand.pictures == 0 and "Dealer" in hand.text and hand.buttons

    story(tell)(database, caplog, monkeypatch)
