"""Bars, the least age of an account, and importing balances."""

import pytest

WIN = "10S 10C 10H 9D"
WAYS_TO_PLAY = ("start", "table", "tournament", "challenge", "train", "daily")


async def test_a_bar_finishes_open_hands_keeps_the_chips_and_outlasts_forget(club):
    ann, boss = club.ann, club.boss
    hand = await ann.deal(WIN, bet="100")
    assert "barred **Ann**. Reason: spam" in (await boss.run("blackjack-admin bar", player=ann, reason="spam")).text
    assert (
        "ended early" in hand.text
        and ann.funds == (1_100, 0)
        and (await ann.press(hand, "Deal again")).refuses("barred")
    )
    for by in ("winnings", "chips", "wins"):
        assert "Ann" not in (await boss.run("score", by=by)).text
    assert (await boss.run("blackjack-admin bar", player=ann)).refuses("already")
    await boss.run("blackjack-admin unbar", player=ann)
    assert "`#1` **Ann**" in (await boss.run("score")).text

    await boss.run("blackjack-admin bar", player=ann)
    await ann.confirm("forget")
    assert (await ann.run("start")).refuses("barred") and ann.account is None
    await boss.run("blackjack-admin unbar", player=ann)
    assert not (await ann.run("start")).private and "lifted the bar" in (await boss.run("blackjack-admin log")).text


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


async def upload(club, text):
    return await club.boss.run("blackjack-admin import", file=("chips.csv", text.encode()))


async def test_an_import_previews_then_sets_balances_once_as_nobodys_winnings(club):
    await club.ann.deal(WIN, bet="100")
    preview = await upload(club, f'User ID,Balance\n{club.ann.id},"5,000"\n{club.ben.id},0\n77,12.5\n')
    assert preview.private and "**3 balances**" in preview.text and "**Ann** · 900 → **5,000**" in preview.text
    assert club.ann.funds == (900, 100)
    assert "3 balances have been set" in (await club.boss.press(preview, "Confirm")).text
    assert (club.ann.funds, club.ben.funds) == ((5_000, 100), (0, 0))
    assert "…77" in (await club.boss.run("score", by="chips")).text and "#1" not in (await club.boss.run("score")).text
    assert "imported 3 balances, of 5,012.5" in (await club.boss.run("blackjack-admin log")).text


async def test_a_bad_or_cancelled_or_expired_import_changes_nothing(club):
    assert (await upload(club, "id,chips\n5,10\n5,20\n")).refuses("Row 3: the id “5” is repeated from row 2")
    await club.boss.press(await upload(club, "id,chips\n5,10\n"), "Cancel")
    old = await upload(club, "id,chips\n5,10\n")
    await club.wait(3_610)
    assert (await club.boss.press(old, "Confirm")).refuses("over an hour old") and club.exported("player") == []


async def test_forget_takes_a_player_out_of_a_waiting_import(club):
    preview = await upload(club, f"id,chips\n{club.ann.id},5\n{club.ben.id},5\n")
    await club.ann.confirm("forget")
    await club.boss.press(preview, "Confirm")
    assert club.ann.account is None and club.ben.funds == (5, 0)


async def test_two_forgets_both_leave_one_batch_of_an_import(club):
    preview = await upload(club, f"id,chips\n{club.ann.id},5\n{club.ben.id},5\n77,5\n")
    await club.ann.confirm("forget")
    await club.ben.confirm("forget")
    await club.boss.press(preview, "Confirm")
    assert [each["user"] for each in club.exported("player")] == ["77"]


async def test_an_import_waits_for_a_reset_that_would_undo_it(club):
    table = await club.table("10S 5H 9D 9S 4H 8C 10H", club.ann, club.ben)
    await club.boss.confirm("blackjack-admin reset", player=club.ben)
    preview = await upload(club, f"id,chips\n{club.ben.id},5\n")
    assert (await club.boss.press(preview, "Confirm")).refuses("about to be reset")
    await club.ann.press(table, "Stay")
    await club.boss.press(preview, "Confirm")
    assert club.ben.funds == (5, 0)


async def test_a_long_import_goes_in_steps(club):
    preview = await upload(club, "id,chips\n" + "".join(f"{n},{n}\n" for n in range(1, 351)))
    assert "350 balances have been set" in (await club.boss.press(preview, "Confirm")).text
    assert [each["chips"] for each in club.exported("player")] == list(range(1, 351))
