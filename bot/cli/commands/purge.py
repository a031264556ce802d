from datetime import UTC, datetime
from pathlib import Path

import click

from bot.cli import config
from bot.core import InputError
from bot.store.postgres.url import PostgresUrl


@click.command()
@click.argument("guild", required=False, type=click.IntRange(1, 2**63 - 1))
@click.option("--list", "as_list", is_flag=True, help="List the servers that the bot has left, and delete nothing.")
def command(guild: int | None, as_list: bool) -> None:
    """Delete all that identifies anyone in the server with the id GUILD. Stop the bot first."""
    if guild and as_list:
        raise click.UsageError("Give a server's id or --list, not both.")
    database = config.load().database
    if guild:
        _purge(database, guild)
    else:
        _list_departures(database)


def _list_departures(database: Path | PostgresUrl) -> None:
    from bot.store import databases, guilds

    with databases.snapshot(database) as db:
        departures = guilds.departures(db)
    for each in departures:
        print(
            f"{each.guild}  left by {datetime.fromtimestamp(each.at, UTC):%Y-%m-%d}, players stored: {each.players:,}"
        )
    print("`blackjack-bot purge GUILD` deletes one's data." if departures else "The bot has left no server.")


def _purge(database: Path | PostgresUrl, guild: int) -> None:
    from bot.cli.offline import transaction
    from bot.service import servers
    from bot.store import guilds

    with transaction(database) as tx:
        if guild not in guilds.known(tx.db) | {each.guild for each in guilds.departures(tx.db)}:
            raise InputError(f"Nothing is stored about anyone in server {guild}. `purge --list` lists servers.")
        servers.purge(tx, guild)
    print(f"Server {guild} is purged. Its rounds stay in the books, with nothing that names anyone.")
    print("Backups and .bak files made before now still hold its data.")
