"""`restore FILE`: going back to a backup."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from bot.cli import config
from bot.cli.commands.backup import check_copy
from bot.cli.config import ConfigError
from bot.core import InputError
from bot.store.postgres.url import is_meant_as_url


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def command(file: Path) -> None:
    """Check the backup FILE, and make a copy of it the database. What it replaces is kept. Stop the bot first."""
    from bot.store.sqlite.restore import BadBackup, restore

    if is_meant_as_url(str(file)):
        raise click.UsageError("FILE must be a file's name")
    database = config.load().database
    if not isinstance(database, Path):
        raise ConfigError(
            "On PostgreSQL, stop the bot, make an empty database with `createdb`, fill it with "
            "`pg_restore --no-owner --single-transaction --dbname URL FILE`, and point BLACKJACK_DB at it."
        )
    notes: list[str] = []
    try:
        kept = restore(file, database, partial(check_copy, notes=notes))
    except BadBackup as error:
        raise InputError(f"Nothing was restored: {error}") from None
    if kept:
        notes.insert(0, f"What it replaced is kept as {kept}, for 30 days at most.")
    with suppress(OSError):  # The restore is made, so a closed output must not turn it into a failure.
        print(f"Restored {database.resolve()} from {file}. The copy is sound. Start the bot.", *notes, sep="\n")
