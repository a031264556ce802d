"""All that differs between real play, the demo and a test."""

import secrets
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from bot.core.shoe import Shoe, ShoeSpec
from bot.service.runtime.worker import process_worker


@dataclass(frozen=True)
class World:
    """simcord waits for any timer that is nearly due, and has no rate limits. So a `simulated` bot batches,
    paces and watches nothing.
    """

    host_time: Callable[[], float]
    new_secret: Callable[[], bytes] = field(default=partial(secrets.token_bytes, 32))
    make_shoe: Callable[[ShoeSpec], Shoe] = ShoeSpec.make
    make_worker: Callable[[], Executor] = process_worker
    grading_delay_seconds: float = 30
    simulated: bool = False


def simulated_world(host_time: Callable[[], float], **differences: Any) -> World:
    return World(host_time, make_worker=partial(ThreadPoolExecutor, 1), simulated=True, **differences)
