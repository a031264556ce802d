import time
from collections.abc import Callable
from typing import ParamSpec

P = ParamSpec("P")


def milliseconds(work: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> float:
    began = time.perf_counter()
    work(*args, **kwargs)
    return (time.perf_counter() - began) * 1000
