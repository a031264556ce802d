"""`purge`: listing the servers that the bot has left, and deleting what is stored about one."""

import sys
from datetime import UTC, datetime
from pathlib import Path

import click

from bot.cli import config
from bot.core import InputError
from bot.store import census
from bot.store.postgres.url import PostgresUrl


@click.command()
@click.argument("guild", required=False, type=click.IntRange(1, 2**63 - 1))
@click.option("--list", "as_list", is_flag=True, help="List the servers that the bot has left, and delete nothing.")
@click.option("--force", is_flag=True, help="Purge a server that the bot has not left.")
def command(guild: int | None, as_list: bool, force: bool) -> None:
    """Delete all that identifies anyone in the server with the id GUILD. Stop the bot first."""
    if guild and as_list:
        raise click.UsageError("Give a server's id or --list, not both.")
    database = config.load().database
    if guild:
        _purge(database, guild, force)
    else:
        _list_departures(database)


def _list_departures(database: Path | PostgresUrl) -> None:
    from bot.store import databases, guilds

    with databases.at(database).snapshot() as db:
        departures = guilds.departures(db)
    for each in departures:
        print(
            f"{each.guild}  left by {datetime.fromtimestamp(each.at, UTC):%Y-%m-%d}, players stored: {each.players:,}"
        )
    print("`blackjack-bot purge GUILD` deletes one's data." if departures else "The bot has left no server.")


def _purge(database: Path | PostgresUrl, guild: int, force: bool) -> None:
    from bot.cli.offline import transaction
    from bot.service.management import servers
    from bot.store import guilds

    with transaction(database) as tx:
        has_left = guild in {each.guild for each in guilds.departures(tx.db)}
        if not has_left and guild not in guilds.known(tx.db):
            raise InputError(f"Nothing is stored about anyone in server {guild}. `purge --list` lists servers.")
        if not has_left and not force:
            raise InputError(
                f"The bot has not left server {guild}, so nothing was purged. `purge --list` lists those that it has "
                "left. To purge this one all the same, add --force."
            )
        if sys.stdin.isatty():
            _confirm(guild, census.count_players(tx.db, guild))
        servers.purge(tx, guild)
    print(f"Server {guild} is purged. Its rounds stay in the books, with nothing that names anyone.")
    print("Backups from before now still hold its data. The bot deletes its own within 30 days.")


def _confirm(guild: int, players: int) -> None:
    print(
        f"This ends the open games of server {guild}, and deletes its settings and every player's name, chips and "
        f"scores. Players: {players:,}. It cannot be undone."
    )
    if not click.confirm("Purge it?"):
        raise InputError("Nothing was purged.")
