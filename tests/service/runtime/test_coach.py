import asyncio
import os
import signal

import pytest

from bot.core.chips import BadBet, BetProblem
from bot.service import grading
from bot.service.runtime.coach import Coach
from bot.service.runtime.worker import ProcessWorker
from bot.store import DamagedRound


def fail():
    raise DamagedRound(7, "does not replay")


def fail_unreadably():
    raise BadBet(BetProblem.TOO_BIG, funds_tenths=0, minimum=1, maximum=2)


async def test_the_work_is_done_in_another_process_which_is_replaced_if_it_dies():
    coach = Coach(ProcessWorker)
    try:
        first = await coach.think(os.getpid)
        os.kill(first, signal.SIGKILL)
        replacements = set(await asyncio.gather(*(coach.think(os.getpid) for _ in range(3))))
        assert len(replacements) == 1 and not replacements & {first, os.getpid()}
        assert await coach.think(grading.assess, []) == []
        with pytest.raises(DamagedRound, match="Round 7: does not replay"):
            await coach.think(fail)
        with pytest.raises(TypeError):
            await coach.think(fail_unreadably)
        assert await coach.think(os.getpid) in replacements
    finally:
        coach.close()
