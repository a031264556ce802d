"""All that differs between real play, the demo and a test."""

import secrets
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from bot.core.shoe import Shoe, ShoeSpec
from bot.service.runtime.process_worker import ProcessWorker


@dataclass(frozen=True)
class Environment:
    """The bot's sources of time, secrets, cards and workers.

    A `simulated` bot batches, paces and watches nothing, since simcord has no rate limits, and waits for any timer that
    is nearly due.
    """

    host_time: Callable[[], float]
    new_secret: Callable[[], bytes] = field(default=partial(secrets.token_bytes, 32))
    make_shoe: Callable[[ShoeSpec], Shoe] = ShoeSpec.make
    make_worker: Callable[[], Executor] = ProcessWorker
    grading_delay_seconds: float = 2  # Often and little, so that no burst of it holds up presses.
    simulated: bool = False


def simulated_environment(host_time: Callable[[], float], **differences: Any) -> Environment:
    differences = {"grading_delay_seconds": 30} | differences
    return Environment(host_time, make_worker=partial(ThreadPoolExecutor, 1), simulated=True, **differences)
