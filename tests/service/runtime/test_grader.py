import asyncio

from bot.service.learning import grading
from bot.service.runtime.crowd import CROWD
from tests.harness.stories import story

BLACKJACK = "AS 9C KH 7D"
WAITING = "SELECT count(*) FROM ungraded"


async def finish_rounds(told, rounds):
    told.monkeypatch.setattr(grading, "BATCH", 1)
    for _ in range(rounds):
        await told.start(BLACKJACK)
    assert told.value(WAITING) == rounds


@story
async def test_grading_goes_straight_through_while_nobody_waits(told):
    await finish_rounds(told, 5)
    await asyncio.sleep(2.5)
    assert told.value(WAITING) == 0


@story
async def test_grading_gives_way_to_a_crowd_and_then_catches_up(told):
    await finish_rounds(told, 5)
    for waiting in range(CROWD):
        told.services.crowd.enter(waiting)
    await asyncio.sleep(2.5)
    assert told.value(WAITING) == 4
    told.services.crowd.leave(0)
    await asyncio.sleep(2.5)
    assert told.value(WAITING) == 0
