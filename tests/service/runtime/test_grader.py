import asyncio

from bot.service import grading
from tests.stories import story

BLACKJACK = "AS 9C KH 7D"
WAITING = "SELECT count(*) FROM ungraded"


async def finish_rounds(told, rounds, save_seconds):
    """With a batch of one, and saves of grades that take this long."""
    runner = told.dispatcher.services.runner
    write_each = runner.write_each

    async def slowly(*args):
        await asyncio.sleep(save_seconds)
        await write_each(*args)

    told.monkeypatch.setattr(grading, "BATCH", 1)
    told.monkeypatch.setattr(runner, "write_each", slowly)
    for _ in range(rounds):
        await told.start(BLACKJACK)
    assert told.value(WAITING) == rounds


@story
async def test_grading_goes_straight_through_while_saves_are_quick(told):
    await finish_rounds(told, 5, save_seconds=0.01)
    await asyncio.sleep(3.5)
    assert told.value(WAITING) == 0


@story
async def test_grading_gives_way_while_saves_are_slow_and_still_ends(told):
    await finish_rounds(told, 5, save_seconds=0.2)
    await asyncio.sleep(3.5)
    assert told.value(WAITING) == 4
    await asyncio.sleep(15)
    assert told.value(WAITING) == 0
