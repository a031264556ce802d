"""`run`: connecting to Discord and running the bot."""

from contextlib import suppress

import click

from bot.cli.config import load
from bot.store.postgres.errors import NotReady


@click.command()
def command() -> int:
    """Connect to Discord and run the bot (the default)."""
    config = load()
    token = config.token

    import asyncio

    from bot.cli.hosting import host, start_logging
    from bot.store import databases

    with suppress(NotReady):  # `host` waits for that.
        databases.at(config.database).check_can_start(config.shards)
    start_logging(config.log_level, token)
    return asyncio.run(host(config))
