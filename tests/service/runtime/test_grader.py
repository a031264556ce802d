import asyncio

from bot.service.learning import grading
from bot.service.runtime.crowd import CROWD
from tests.harness.stories import ANN, BEN, LOSS, story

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


@story
async def test_no_result_waits_for_a_badge_which_joins_it_or_else_the_next(told):
    worker = told.services.background_worker
    run = worker.run

    async def slowly(*job):
        await asyncio.sleep(1)
        return await run(*job)

    told.monkeypatch.setattr(worker, "run", slowly)
    result = (await told.press(ANN, (await told.start()).shown, "surrender")).shown
    assert "Deal 10" in result.labels and "🏅" not in result.text
    await told.press(ANN, result, "stake:")
    await asyncio.sleep(2)
    assert "Wise Retreat" in told.now_showing(result).text and "Deal 25" in told.now_showing(result).labels

    result = (await told.press(BEN, (await told.start(user=BEN)).shown, "surrender")).shown
    told.stacker.waiting[:] = [LOSS, LOSS]
    for badges in (1, 0):
        hand = (await told.press(BEN, told.now_showing(result), "again-for")).shown
        await asyncio.sleep(2)
        assert "Stay" in told.now_showing(hand).labels and "🏅" not in told.now_showing(hand).text
        assert (await told.press(BEN, hand, "stay")).shown.text.count("Wise Retreat") == badges
