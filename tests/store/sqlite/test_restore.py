"""After a restore or a wiped disk."""

import asyncio
import shutil

from bot.store.sqlite import copies
from tests.harness.stories import ANN, BEN, failing_edits, story


async def replace_database(told, backup=None):
    await told.stop()
    await asyncio.sleep(60)
    told.store.close()
    for file in told.store.path.parent.glob("blackjack.db*"):
        file.unlink()
    if backup:
        shutil.copy(backup, told.store.path)
    told.store.open()
    await told.boot()


@story
async def test_old_buttons_act_on_nothing_after_a_wipe(told):
    hand, round_ = (await told.start()).shown, await told.table(channel=11)
    lobby = next(message for message in told.shown if message.id == round_.id)
    await replace_database(told)
    await told.start(bet="900")
    await told.table(channel=11)
    assert "no longer works" in (await told.press(ANN, hand, "stay")).shown.text
    assert "no longer works" in (await told.press(ANN, round_, "stay")).shown.text
    assert "has closed" in (await told.press(BEN, lobby, "join")).notes[0] and told.staked == 920


@story
async def test_the_hands_that_are_open_in_a_backup_go_on(told):
    hand, round_ = (await told.start()).shown, await told.table(channel=11)
    backup = told.store.path.with_name("copy.db")
    copies.backup(told.store.path, backup)
    await replace_database(told, backup)
    assert "Review" in (await told.press(ANN, hand, "stay")).shown.labels
    assert "Ben's turn" in (await told.press(ANN, round_, "stay")).shown.text


@story
async def test_a_restored_clock_waits_until_its_turn_is_drawn_again(told):
    hand, round_ = (await told.start()).shown, await told.table(channel=11)
    await asyncio.sleep(2)
    backup = told.store.path.with_name("copy.db")
    copies.backup(told.store.path, backup)
    await told.press(ANN, hand, "stay")
    await told.press(ANN, round_, "stay")

    request = told.discord.request
    told.discord.request = failing_edits(request)
    await replace_database(told, backup)
    await asyncio.sleep(300)
    assert told.timed_out == 0
    told.discord.request = request
    await asyncio.sleep(10)
    assert "Review" not in told.now_showing(hand).labels and "Ann's turn" in told.now_showing(round_).text
    await asyncio.sleep(31)
    assert told.timed_out == 2
