"""A worker's process: it runs the functions which it is sent, one at a time, until its input closes.

`ProcessPoolExecutor` measured worse: 47 MB against 33 for a hint, with its tracker's process, which never ends. Nor
can it kill a hung worker before Python 3.14.

The worker sends two things for each question: first how long it may take, to show that it is awake, and then the
answer. So a stopped worker is found in seconds even if its work is slow, and time in the queue does not count.
"""

import logging
import math
import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, ParamSpec, TypeVar

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

# How long a worker has to take up its first question, and each later one. It counts as silent before it is killed.
LOAD_SECONDS, WAKE_SECONDS, SILENT_SECONDS = 15.0, 5.0, 1.5
WATCH_SECONDS = 0.5
_seconds_allowed = math.inf  # In the worker's own process.

# The bot stops its workers itself, once it has finished, so they ignore signals from their first moment.
_START = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
signal.signal(signal.SIGTERM, signal.SIG_IGN)
sys.path[:] = sys.argv[1:]
from {__name__} import serve
serve()"""


class WorkerHung(BrokenExecutor):
    """The worker took too long over this question, and has been killed."""


class ProcessWorker(ThreadPoolExecutor):
    """An executor with one process. A thread talks to it, and a watchdog kills it if it is late."""

    def __init__(self) -> None:
        super().__init__(1)
        command = [sys.executable, "-c", _START, *sys.path]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._has_loaded = self._has_hung = False
        self._kill_at = self._silent_at = math.inf
        self._shut_down = threading.Event()
        threading.Thread(target=self._watch, name="worker-watchdog", daemon=True).start()

    @property
    def is_silent(self) -> bool:
        """Whether it has been sent a question, and is slow even to take it up."""
        return time.perf_counter() > self._silent_at

    def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return super().submit(self._ask, partial(work, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """What is still queued fails as broken, so that it can be given to another worker."""
        self._shut_down.set()
        self._process.kill()
        super().submit(self._process.communicate)  # Closes the pipes, and collects the process.
        super().shutdown(wait)

    def _watch(self) -> None:
        while not self._shut_down.wait(WATCH_SECONDS):
            if time.perf_counter() > self._kill_at:
                log.warning("A worker process has stopped answering, and is killed.")
                self._has_hung = True
                self._process.kill()
                return

    def _ask(self, work: Callable[[], T]) -> T:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        if self._has_hung:  # On an earlier question.
            raise BrokenExecutor
        question = pickle.dumps(pickle.dumps(work))  # Twice, since reading it may mean loading modules.
        now = time.perf_counter()
        self._kill_at = now + (WAKE_SECONDS if self._has_loaded else LOAD_SECONDS)
        self._silent_at = now + SILENT_SECONDS if self._has_loaded else math.inf
        try:
            requests.write(question)
            requests.flush()
            seconds_allowed = pickle.load(answers)
            self._has_loaded, self._silent_at, self._kill_at = True, math.inf, time.perf_counter() + seconds_allowed
            answer = pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError) as lost:
            raise (WorkerHung if self._has_hung else BrokenExecutor) from lost
        finally:
            self._kill_at = self._silent_at = math.inf
        error, result = pickle.loads(answer)  # Apart, so that one which cannot be read leaves the pipe in step.
        if error:
            raise error
        return result  # type: ignore[no-any-return]


def serve() -> None:
    """The worker's own main loop."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            question = pickle.load(sys.stdin.buffer)
            _send(_seconds_allowed)
            _send(pickle.dumps(_outcome(pickle.loads(question))))
    os._exit(0)  # The bot has gone, so there is nobody to flush to.


def _send(value: object) -> None:
    sys.stdout.buffer.write(pickle.dumps(value))
    sys.stdout.buffer.flush()


def configure(seconds: float, niceness: int) -> None:
    """Run in a worker, this sets how long each later question may take, and how far it gives way to other processes."""
    global _seconds_allowed
    _seconds_allowed = seconds
    if hasattr(os, "nice"):
        os.nice(niceness)


def _outcome(work: Callable[[], Any]) -> tuple[Exception | None, Any]:
    try:
        return None, work()
    except Exception as error:
        error.add_note(traceback.format_exc())  # A traceback is not pickled.
        return error, None
