"""`transfer TARGET`: moving from SQLite to PostgreSQL."""

from contextlib import suppress
from pathlib import Path

import click

from bot.cli import config
from bot.cli.config import ConfigError
from bot.cli.progress import progress
from bot.core import InputError
from bot.store import Db
from bot.store.postgres.url import PostgresUrl


@click.command()
@click.argument("target")
def command(target: str) -> None:
    """Copy the SQLite file at BLACKJACK_DB into the empty PostgreSQL database at the URL TARGET. Stop the bot first."""
    from bot.store import databases
    from bot.store.sqlite import claims, transfer_note

    path, url = config.load().database, PostgresUrl.parse(target)
    if not isinstance(path, Path):
        raise ConfigError("BLACKJACK_DB already names PostgreSQL. For a transfer, set it to the SQLite file.")
    databases.check_driver()
    from bot.store.postgres.transfer import transferring

    with claims.stopped(path) as source:
        with transferring(source, url) as transfer:
            rows = transfer.count_rows()
            with progress("Copying", rows) as advance:
                transfer.copy_rows(advance)
            checked = _audit(transfer.copy)
        with suppress(OSError):  # The transfer is made, even if the old file's disk is full.
            transfer_note.leave(path, transfer.place)
    with suppress(OSError):  # The transfer is made, so a closed output must not turn it into a failure.
        print(f"Copied {path} to {transfer.place}. The books balance. Rows: {rows:,}. Rounds checked: {checked:,}.")
        print(f"Set BLACKJACK_DB to that URL, and start the bot. Delete {path} and its backups within 30 days.")


def _audit(copy: Db) -> int:
    from bot.service.management import audit
    from bot.store import rounds

    total = rounds.count(copy)
    with progress("Auditing the copy", total) as advance:
        if fault := next(audit.audit(copy, advance), None):
            raise InputError(f"Nothing was transferred: {fault} `blackjack-bot audit` lists the file's faults.")
    return total
