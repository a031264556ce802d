"""The progress bar of a long subcommand."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(task: str, total: int, *, shown: bool = True) -> Iterator[Callable[[int], None]]:
    """Yields a function that adds to the count. It shows on standard error: as a bar, or in a log as tenths."""
    from rich.console import Console
    from rich.progress import Progress

    terminal, done = sys.stderr.isatty(), 0
    step = max(total // 200, 1) if terminal else max(total // 10, 100_000)
    with Progress(
        console=Console(stderr=True), transient=True, redirect_stdout=False, disable=not (shown and terminal)
    ) as bar:
        handle = bar.add_task(task, total=total)

        def advance(amount: int) -> None:
            nonlocal done
            before, done = done, done + amount
            if before // step != done // step:
                bar.update(handle, completed=done)
                if shown and not terminal:
                    print(f"{task}: {done:,} of {total:,}", file=sys.stderr)

        yield advance
