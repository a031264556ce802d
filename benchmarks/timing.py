import time
from collections.abc import Callable
from typing import ParamSpec

P = ParamSpec("P")


def milliseconds(work: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> float:
    began = time.perf_counter()
    work(*args, **kwargs)
    return (time.perf_counter() - began) * 1000


def cpu_milliseconds(work: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> float:
    """For work that waits for nothing. Other programs on the machine disturb it less."""
    began = time.process_time()
    work(*args, **kwargs)
    return (time.process_time() - began) * 1000
