import asyncio

from bot.service import grading
from bot.service.runtime.grader import GIVE_WAY_TO_WRITES
from bot.store import Lock
from tests.stories import story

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
async def test_grading_gives_way_to_a_queue_of_writes_and_then_catches_up(told):
    await finish_rounds(told, 5)
    write, crowd_has_gone = told.store.write, asyncio.Event()

    async def held_back(work, lock, seconds):
        if lock.user:
            await crowd_has_gone.wait()
        return await write(work, lock, seconds)

    told.store.write, runner = held_back, told.dispatcher.services.runner
    crowd = asyncio.gather(*(runner.write(Lock(user=9), lambda _: None) for _ in range(GIVE_WAY_TO_WRITES)))
    await asyncio.sleep(2.5)
    assert told.value(WAITING) == 4
    crowd_has_gone.set()
    await crowd
    await asyncio.sleep(2.5)
    assert told.value(WAITING) == 0
