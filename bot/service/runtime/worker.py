"""The coach's worker: a process that runs the functions which it is sent, one at a time, until its input closes.

`ProcessPoolExecutor` would do, but it adds a third process, and loads the whole command line into each.
"""

import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, ParamSpec, TypeVar

from bot.coach.odds import Position, move_values
from bot.core import Mode, Rules
from bot.core.cards import DECK

P = ParamSpec("P")
T = TypeVar("T")

# The bot stops its workers itself, once it has finished, so they ignore signals from their first moment.
_START = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
signal.signal(signal.SIGTERM, signal.SIG_IGN)
sys.path[:] = sys.argv[1:]
from {__name__} import serve
serve()"""


class ProcessWorker(ThreadPoolExecutor):
    """Its one thread talks to the process."""

    def __init__(self) -> None:
        super().__init__(1)
        command = [sys.executable, "-c", _START, *sys.path]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return super().submit(self._ask, partial(work, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """What is still queued fails as broken, so that it can be given to another worker."""
        self._process.kill()
        super().submit(self._process.communicate)  # Closes the pipes, and collects the process.
        super().shutdown(wait)

    def _ask(self, work: Callable[[], T]) -> T:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        question = pickle.dumps(work)
        try:
            requests.write(question)
            requests.flush()
            answer = pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError) as lost:
            raise BrokenExecutor from lost
        error, result = pickle.loads(answer)  # Apart, so that one which cannot be read leaves the pipe in step.
        if error:
            raise error
        return result  # type: ignore[no-any-return]


def serve() -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            answer = pickle.dumps(_outcome(pickle.load(sys.stdin.buffer)))
            sys.stdout.buffer.write(pickle.dumps(answer))
            sys.stdout.buffer.flush()
    os._exit(0)  # The bot has gone, so there is nobody to flush to.


def _outcome(work: Callable[[], Any]) -> tuple[Exception | None, Any]:
    try:
        return None, work()
    except Exception as error:
        error.add_note(traceback.format_exc())  # A traceback is not pickled.
        return error, None


def warm_up_for_hints() -> None:
    move_values(Position(Mode.CASINO, Rules(), DECK[8:10], DECK[9]))


def warm_up_for_grading() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    warm_up_for_hints()
