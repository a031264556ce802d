import json
import sys

import click

from bot.cli import config
from bot.cli.options import progress


@click.command()
def command() -> None:
    """Print every finished round, then every player, as JSON Lines."""
    from bot.service import audit
    from bot.store import rounds
    from bot.store.sqlite import files

    # On a terminal, the records themselves show the progress.
    with (
        files.snapshot(config.load().database) as db,
        progress("Exporting", rounds.newest_id(db), shown=not sys.stdout.isatty()) as advance,
    ):
        for record in audit.export(db, advance):
            print(json.dumps(record))
