"""Options and terminal furniture that several subcommands share."""

import functools
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from bot.core import Mode, Rules

_GAME_OPTIONS = (
    click.option("--mode", type=click.Choice([each.value for each in Mode], case_sensitive=False), default="casino"),
    click.option("--decks", type=click.IntRange(1, 8), default=6, show_default=True),
    click.option("--dealer-hits-soft-17/--no-dealer-hits-soft-17", default=False),
    click.option("--blackjack-pays", type=click.Choice(["3:2", "6:5"]), default="3:2", show_default=True),
    click.option("--double-after-split/--no-double-after-split", default=True),
    click.option("--surrender/--no-surrender", default=True),
)

source_argument = click.argument("source", metavar="[FILE]", type=click.File("rb"), default="-")


def game_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives a command `mode` and `rules`."""

    @functools.wraps(command)
    def with_game(mode: str, **options: Any) -> Any:
        rules = Rules(**{name: options.pop(name) for name in Rules.__match_args__})
        return command(mode=Mode(mode), rules=rules, **options)

    wrapped: Callable[..., Any] = with_game
    for option in reversed(_GAME_OPTIONS):
        wrapped = option(wrapped)
    return wrapped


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
