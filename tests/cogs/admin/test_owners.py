"""Bars, and the least age of an account."""

import pytest

WIN = "10S 10C 10H 9D"
WAYS_TO_PLAY = ("start", "table", "tournament", "challenge", "train", "practice", "daily")


@pytest.mark.both_engines
async def test_a_bar_finishes_open_hands_keeps_the_chips_and_outlasts_forget(club):
    ann, boss = club.ann, club.boss
    hand = await ann.deal(WIN, bet="100")
    assert (await boss.run("blackjack-admin bar", player=ann, reason="spam")).text.startswith("Ann is barred")
    assert "ended early" in hand.text and ann.funds == (1_100, 0) and (await ann.press(hand, "Deal")).refuses("barred")
    for by in ("winnings", "chips", "wins"):
        assert "Ann" not in (await boss.run("score", by=by)).text
    assert (await boss.run("blackjack-admin bar", player=ann)).refuses("already")
    await boss.run("blackjack-admin unbar", player=ann)
    assert "**Ann** ·" in (await boss.run("score")).text

    await boss.run("blackjack-admin bar", player=ann)
    await ann.confirm("forget")
    assert (await ann.run("start")).refuses("barred") and ann.account is None
    await boss.run("blackjack-admin unbar", player=ann)
    assert (
        not (await ann.run("start")).private
        and "**Ann** may play again" in (await boss.run("blackjack-admin log")).text
    )


@pytest.mark.parametrize("guard", ["barred", "days old", "on a break"])
async def test_one_check_guards_every_way_to_play(club, guard):
    board = await club.ben.run("tournament", channel=club.other_channel)
    if guard == "barred":
        await club.boss.run("blackjack-admin bar", player=club.ann)
    elif guard == "days old":
        await club.configure("Least account age, in days: 0", min_account_days="7")
    else:
        await club.ann.confirm("break", length="week")
    for command in WAYS_TO_PLAY:
        assert (await club.ann.run(command)).refuses(guard)
    assert (await club.ann.press(board, "Enter")).refuses(guard)
    await club.wait(7 * 86_400 + 60)
    assert (await club.ann.run("start")).private == (guard == "barred")
