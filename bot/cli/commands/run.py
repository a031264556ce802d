"""`run`: connecting to Discord and running the bot."""

from contextlib import suppress

import click

from bot.cli import config
from bot.store.postgres.errors import NotReady


@click.command()
def command() -> int:
    """Connect to Discord and run the bot (the default)."""
    settings = config.load()
    token = settings.token

    import asyncio

    from bot.cli.hosting import host, start_logging
    from bot.store import databases

    with suppress(NotReady):  # `host` waits for that.
        databases.at(settings.database).check_can_start(settings.shards)
    start_logging(settings.log_level, token)
    return asyncio.run(host(settings))
