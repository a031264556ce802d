"""`export`: every round and player, as JSON Lines."""

import json
import sys

import click

from bot.cli import config
from bot.cli.progress import progress


@click.command()
@click.option("--tournaments", is_flag=True, help="Add the hands of tournaments, and each one that has ended.")
def command(tournaments: bool) -> int:
    """Print every finished round, then every player, as JSON Lines."""
    from bot.service.management.export import export
    from bot.store import DamagedRound, databases, rounds

    status = 0
    # On a terminal, the records themselves show the progress.
    with (
        databases.at(config.load().database).snapshot() as db,
        progress("Exporting", rounds.count(db), shown=not sys.stdout.isatty()) as advance,
    ):
        for record in export(db, advance, with_tournaments=tournaments):
            if isinstance(record, DamagedRound):
                status = 1
                print(f"{record}, and is left out. See `blackjack-bot doctor`.", file=sys.stderr)
            else:
                print(json.dumps(record))
    return status
