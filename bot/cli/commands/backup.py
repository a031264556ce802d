"""`backup FILE`: a checked copy of the database, made by hand."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from bot.cli import config
from bot.cli.progress import progress
from bot.core import InputError
from bot.store import Db, StoreDamaged
from bot.store.postgres.url import is_meant_as_url


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def command(file: Path) -> None:
    """Copy the database to a new FILE, and check the copy. Safe while the bot runs."""
    from bot.store import databases

    if is_meant_as_url(str(file)):
        raise click.UsageError("FILE must be a file's name")
    database = config.load().database
    if file.exists():
        raise InputError(f"{file} already exists, and a backup never overwrites. Name a new file.")
    notes: list[str] = []
    try:
        name = databases.at(database).backup(file, partial(check_copy, notes=notes))
    except StoreDamaged as error:
        raise InputError(f"No backup was made: {error} See Damage in docs/hosting.md.") from None
    with suppress(OSError):  # The backup is made, so a closed output must not turn it into a failure.
        print(f"Backed up {name} to {file}. The copy is sound.", *notes, sep="\n")


def check_copy(copy: Db, notes: list[str]) -> str | None:
    """Audit a backup, and give its first fault. `notes` gains a line on each round that is set aside."""
    from bot.service.management import audit
    from bot.store import rounds

    notes.extend(audit.waiting_refunds(copy))
    with progress("Checking the copy", rounds.count(copy)) as advance:
        return audit.first_fault(copy, advance)
