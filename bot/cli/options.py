"""Options and terminal furniture that several subcommands share."""

import functools
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from bot.core import Mode, Rules
from bot.core.house_rules import HOUSE_RULES, HouseRule


def _rule_option(rule: HouseRule) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    flag = rule.name.replace("_", "-")
    if rule.is_switch:
        return click.option(f"--{flag}/--no-{flag}", default=rule.default)
    kind = click.IntRange(rule.values[0], rule.values[-1]) if rule.is_number else click.Choice(rule.values)
    return click.option(f"--{flag}", type=kind, default=rule.default, show_default=True)


_GAME_OPTIONS = (
    click.option("--mode", type=click.Choice([each.value for each in Mode], case_sensitive=False), default="casino"),
    *(_rule_option(rule) for rule in HOUSE_RULES.values()),
)

source_argument = click.argument("source", metavar="[FILE]", type=click.File("rb"), default="-")


def game_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives a command `mode` and `rules`."""

    @functools.wraps(command)
    def with_game(mode: str, **options: Any) -> Any:
        rules = Rules(**{name: options.pop(name) for name in HOUSE_RULES})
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
