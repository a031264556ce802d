"""Closing the cups of several servers."""

import asyncio

from bot.service.runtime import cup_closer
from tests.harness.fake_discord import FakeInteraction
from tests.harness.stories import ANN, story


@story
async def test_a_cup_that_cannot_be_closed_holds_up_no_other_servers(told):
    for guild in (1, 2):
        terms = (await told.command(ANN, "cup", guild=guild, channel=10 * guild)).shown
        await FakeInteraction.press(told.discord, ANN, guild, terms, terms.buttons[-1]).arrive()
    step, broken = cup_closer.cup_closing.step, told.value("SELECT id FROM cups WHERE guild = 1")
    told.monkeypatch.setattr(cup_closer.cup_closing, "step", lambda tx, cup: 1 / 0 if cup == broken else step(tx, cup))
    await told.restart(down_seconds=7 * 86_400)
    await asyncio.sleep(10)
    assert told.value("SELECT guild FROM cups WHERE closed = 1") == 2 and "could not be closed" in told.caplog.text
    told.monkeypatch.undo()
    told.caplog.clear()
    await asyncio.sleep(10)
    assert told.value("SELECT min(closed) FROM cups") == 1
