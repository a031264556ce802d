"""The standard streams, made fit for every subcommand."""

import errno
import io
import os
import sys
from typing import Any, NoReturn


class _ClosedStream(io.RawIOBase):
    """Stands where Python leaves None. A command that needs the stream fails by its name, and the others work."""

    def __init__(self, name: str) -> None:
        self.name = name

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def readinto(self, _buffer: Any) -> NoReturn:
        raise OSError(errno.EBADF, f"{self.name} is closed")

    def write(self, _data: Any) -> NoReturn:
        raise OSError(errno.EBADF, f"{self.name} is closed")


def prepare() -> None:
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_ClosedStream("standard input")))
    if sys.stdout is None:
        sys.stdout = io.TextIOWrapper(_ClosedStream("standard output"), write_through=True)
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: PTH123, SIM115 - It lasts as long as the process.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # A Windows pipe would lose the suits.
