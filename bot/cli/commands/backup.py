from pathlib import Path

import click

from bot.cli import config
from bot.core import InputError


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def command(file: Path) -> None:
    """Copy the database to a new FILE. Safe while the bot runs."""
    from bot.store.sqlite import files

    database = config.load().database
    if file.exists():
        raise InputError(f"{file} already exists, and a backup never overwrites. Name a new file.")
    files.backup(database, file)
    print(f"Backed up {database} to {file}.")
