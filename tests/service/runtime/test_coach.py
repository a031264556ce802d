import asyncio
import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.core.chips import BadBet, BetProblem
from bot.service import grading
from bot.service.refusals import Busy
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


async def test_a_worker_that_cannot_start_means_busy_and_is_tried_again(caplog):
    failures = [OSError(11, "Resource temporarily unavailable")] * 2

    def make_worker():
        if failures:
            raise failures.pop()
        return ThreadPoolExecutor(1)

    coach = Coach(make_worker)
    try:
        coach.start(os.getpid)
        with pytest.raises(Busy):
            await coach.think(os.getpid)
        assert await coach.think(os.getpid) == os.getpid() and "limit on processes" in caplog.text
    finally:
        coach.close()
