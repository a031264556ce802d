"""The `blackjack-bot` program. Subcommands import what is heavy only when they run."""

import io
import os
import sys
from pathlib import Path
from typing import NoReturn

import click

from bot.cli.commands import (
    audit,
    backup,
    chart,
    demo,
    doctor,
    edge,
    export,
    odds,
    play,
    purge,
    refund,
    replay,
    restore,
    run,
    simulate,
    transfer,
    verify,
)
from bot.cli.config import BAD_CONFIGURATION, ConfigError
from bot.cli.version import version_option
from bot.core import InputError
from bot.store import StoreUnusable
from bot.store.postgres.url import is_meant_as_url


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@version_option
@click.pass_context
def program(context: click.Context) -> None:
    """A blackjack bot for Discord. With no subcommand, it runs the bot."""
    if context.invoked_subcommand is None:
        context.invoke(run.command)


for _module in (
    run,
    demo,
    play,
    replay,
    export,
    audit,
    odds,
    edge,
    chart,
    simulate,
    verify,
    doctor,
    backup,
    restore,
    refund,
    purge,
    transfer,
):
    program.add_command(_module.command, _module.__name__.rpartition(".")[2])


def main(args: list[str] | None = None) -> NoReturn:
    # The coach's matrices are small: further threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _prepare_streams()
    try:
        status = program.main(args, "blackjack-bot", standalone_mode=False)
        sys.stdout.flush()
        sys.exit(status or 0)
    except click.ClickException as error:
        _fail(f"{_usage_message(error, args).rstrip('.')}. See --help.", error.exit_code)
    except (ConfigError, StoreUnusable) as error:
        _fail(str(error), BAD_CONFIGURATION)
    except InputError as error:
        _fail(str(error), 1)
    except OSError as error:
        sys.stdout = io.StringIO()  # What is still buffered would fail again at exit.
        _fail(f"Cannot go on: {error.strerror or error}. Check the files, input and output that this command uses.", 1)
    except click.Abort:
        _fail("Stopped.", 130)


def _prepare_streams() -> None:
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # A service manager has closed it.
            setattr(sys, name, Path(os.devnull).open("r+"))  # noqa: SIM115 - It lasts as long as the process.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # A Windows pipe would lose the suits.


def _usage_message(error: click.ClickException, args: list[str] | None) -> str:
    """The error's message, made safe to print.

    click quotes what it cannot use, in several ways, and that may be a URL with its password.
    """
    if any(is_meant_as_url(each) for each in (sys.argv[1:] if args is None else args)):
        return "A database's URL goes in BLACKJACK_DB, or in quotes as the one argument of `transfer`"
    return error.format_message()


def _fail(line: str, status: int) -> NoReturn:
    print(line, file=sys.stderr)
    sys.exit(status)
