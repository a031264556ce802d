import asyncio
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.core.chips import BadBet, BetProblem
from bot.service.learning import grading
from bot.service.refusals import Busy, WorkerTimedOut
from bot.service.runtime import process_worker as worker
from bot.service.runtime.process_worker import ProcessWorker
from bot.service.runtime.worker import FOR_PLAYERS, Worker
from bot.store import DamagedRound
from tests.harness.support import until


@pytest.fixture
def impatient(monkeypatch):
    """A coach whose real worker is given up on quickly."""
    monkeypatch.setattr(worker, "WATCH_SECONDS", 0.02)
    monkeypatch.setattr(worker, "WAKE_SECONDS", 0.5)
    coach = Worker(ProcessWorker)
    yield coach
    coach.close()


def is_alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def fail():
    raise DamagedRound(7, "does not replay")


def fail_unreadably():
    raise BadBet(BetProblem.TOO_BIG, funds_tenths=0, minimum=1, maximum=2)


async def test_the_work_is_done_in_another_process_which_is_replaced_if_it_dies():
    coach = Worker(ProcessWorker)
    try:
        first = await coach.run(os.getpid)
        os.kill(first, signal.SIGKILL)
        replacements = set(await asyncio.gather(*(coach.run(os.getpid) for _ in range(3))))
        assert len(replacements) == 1 and not replacements & {first, os.getpid()}
        assert await coach.run(grading.assess, []) == []
        with pytest.raises(DamagedRound, match="Round 7: does not replay"):
            await coach.run(fail)
        with pytest.raises(TypeError):
            await coach.run(fail_unreadably)
        assert await coach.run(os.getpid) in replacements
    finally:
        coach.close()


async def test_a_stopped_worker_times_out_and_the_questions_behind_go_to_a_new_one(impatient):
    await impatient.run(worker.configure, 3_600, 0)
    stopped = await impatient.run(os.getpid)
    os.kill(stopped, signal.SIGSTOP)
    too_big_for_the_pipe = impatient.run(len, bytes(1_000_000))
    first, second = await asyncio.gather(too_big_for_the_pipe, impatient.run(os.getpid), return_exceptions=True)
    assert isinstance(first, WorkerTimedOut) and isinstance(second, int) and second != stopped
    await until(lambda: not is_alive(stopped))


async def test_work_that_never_ends_times_out_but_time_in_the_queue_does_not_count(impatient):
    await impatient.run(worker.configure, 0.5, 0)
    first = await impatient.run(os.getpid)
    await asyncio.gather(*(impatient.run(time.sleep, 0.1) for _ in range(7)))
    assert await impatient.run(os.getpid) == first
    with pytest.raises(WorkerTimedOut):
        await impatient.run(time.sleep, 3_600)
    assert await impatient.run(os.getpid) != first


async def test_a_worker_that_is_stuck_while_nobody_asks_is_reported_and_replaced(impatient, monkeypatch):
    monkeypatch.setattr(worker, "SILENT_SECONDS", 0.05)
    monkeypatch.setattr("bot.service.runtime.worker.PING_SECONDS", 0.1)
    stopped = await impatient.run(os.getpid)
    os.kill(stopped, signal.SIGSTOP)
    assert not await impatient.is_answering()
    async with asyncio.timeout(30):
        while not await impatient.is_answering():
            pass
    assert await impatient.run(os.getpid) != stopped


async def test_a_worker_that_cannot_start_means_busy_and_is_tried_again(caplog):
    failures = [OSError(11, "Resource temporarily unavailable")] * 3

    def make_worker():
        if failures:
            raise failures.pop()
        return ThreadPoolExecutor(1)

    coach = Worker(make_worker)
    try:
        assert not await coach.is_answering()
        with pytest.raises(Busy):
            await coach.run(os.getpid)
        assert not await coach.is_answering() and await coach.is_answering()
        assert await coach.run(os.getpid) == os.getpid() and "limit on processes" in caplog.text
    finally:
        coach.close()


async def test_a_process_lasts_only_while_there_is_work_however_often_its_health_is_asked():
    started = []

    def make_worker():
        started.append(ProcessWorker())
        return started[-1]

    coach = Worker(make_worker, FOR_PLAYERS._replace(idle_seconds=0.2))
    try:
        assert started == []
        first = await coach.run(os.getpid)
        await coach.run(time.sleep, 0.3)  # Work that outlasts the last question's wait is not cut short.
        assert await coach.run(os.getpid) == first
        async with asyncio.timeout(30):
            while is_alive(first):
                assert await coach.is_answering()
                await asyncio.sleep(0.02)
        assert await coach.is_answering() and len(started) == 1
        assert await coach.run(os.getpid) != first
    finally:
        coach.close()
