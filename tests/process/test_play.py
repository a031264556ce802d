import asyncio
import signal

import pytest

from tests.harness.support import exported, until
from tests.harness.wire.standin import READING_SECONDS, Seat, buttons_of, text_of
from tests.process.hands import open_hand
from tests.process.kills import kill_under_load

ANN = Seat(42)
SEVEN = [Seat(user, name=f"Friend {user}") for user in range(1, 8)]


async def test_a_hand_goes_on_from_its_old_buttons_after_a_kill(discord, bot, database):
    hand = await open_hand(discord, ANN, bet=100)
    await bot.stop(signal.SIGKILL)
    await bot.start()
    requests = discord.requests
    stayed = await discord.click(ANN, hand, "Stay")
    assert discord.requests == requests + 1 and discord.last_upload.startswith(b"\x89PNG")
    assert "Review" in buttons_of(stayed.reply)
    assert exported(database, "round")[-1]["moves"] == ["stay"]
    assert discord.syncs == 1 and "permissions=274877959168" in bot.log.read_text()


async def test_nothing_is_lost_to_kills_under_load(discord, bot, database):
    assert await kill_under_load(discord, bot, database, kills=3) > 0


async def test_repeated_and_lost_presses_act_once(discord, bot, database):
    async def twelve(action, *args):
        answers = await asyncio.gather(*(action(ANN, *args) for _ in range(12)))
        assert all(answer.acked for answer in answers)
        return [answer for answer in answers if answer.reply]

    await twelve(discord.slash, "blackjack daily")
    assert exported(database, "player")[0]["chips"] == 1_200
    hand = await open_hand(discord, ANN)
    hits = await twelve(discord.click, hand, "Hit")
    if "Stay" in buttons_of(hits[0].reply):
        for drop in ("before", "after"):
            await asyncio.sleep(READING_SECONDS)
            await discord.click(ANN, hits[0].reply, "Stay", drop=drop)
    await asyncio.sleep(READING_SECONDS)
    result = await discord.click(ANN, hand, "Hit")
    await asyncio.sleep(READING_SECONDS)
    assert [record["moves"].count("hit") for record in exported(database, "round")] == [1]

    await twelve(discord.click, result.reply, "Deal")
    assert exported(database, "player")[0]["staked"] == 10 and len(exported(database, "round")) == 1


async def test_a_form_outlives_a_restart_and_an_unknown_button_is_answered(discord, bot):
    hand = await open_hand(discord, ANN)
    form = await discord.click(ANN, hand, "Set limit")
    assert await bot.stop(signal.SIGINT) == 0
    await bot.start()
    assert "limit 16" in (await discord.submit(form, "16")).text
    for custom_id in ("other", "bj:move:1", "bj:move:9999:0:hit", "bj:again:" + "9" * 19):
        forged = hand | {
            "components": [{"type": 1, "components": [{"type": 2, "style": 1, "label": "X", "custom_id": custom_id}]}]
        }
        assert (await discord.click(ANN, forged, "X")).private


@pytest.mark.slow
async def test_seven_friends_race_through_a_round_with_two_kills(discord, bot, database):
    lobby = (await discord.slash(SEVEN[0], "blackjack table", mode="endless")).reply

    def shown():
        return discord.messages[lobby["id"]]

    discord.troubles = [0.3]  # The first Join's edit lands on top of all the others.
    joins = await asyncio.gather(*(discord.click(seat, lobby, "Join") for seat in [*SEVEN[1:], *SEVEN, Seat(8)]))
    assert [answer.private for answer in joins] == [False] * 13 + [True]
    await until(lambda: "7 of 7" in text_of(shown()))

    await bot.stop(signal.SIGKILL)
    await bot.start()
    await discord.click(SEVEN[0], shown(), "Deal")
    await bot.stop(signal.SIGKILL)
    assert [player["staked"] for player in exported(database, "player")] == [10] * 7
    await bot.start()
    for turn in range(7):
        await until(lambda turn=turn: f"Friend {turn + 1}'s turn" in text_of(shown()))
        await asyncio.gather(*(discord.click(seat, shown(), "Stay") for seat in SEVEN))
    await until(lambda: "Join" in buttons_of(shown()))
    assert [record["moves"] for record in exported(database, "round")] == [["stay"] * 7]
