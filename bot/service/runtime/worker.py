"""The coach's worker process."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import Executor, ProcessPoolExecutor

from bot.coach.chart import chart
from bot.coach.odds import Position, move_values
from bot.core import Mode, Rules
from bot.core.cards import DECK


def process_worker() -> Executor:
    # A forked child would inherit the database's lock and the gateway's socket.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_live_as_long_as_the_bot)


def warm_up_for_hints() -> None:
    chart(Rules())


def warm_up_for_grading() -> None:
    if hasattr(os, "nice"):
        os.nice(5)
    move_values(Position(Mode.CASINO, Rules(), DECK[8:10], DECK[9]))


def _live_as_long_as_the_bot() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):  # The bot stops its workers itself, once it has finished.
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
