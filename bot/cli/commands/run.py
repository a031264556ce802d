import click

from bot.cli import config


@click.command()
def command() -> int:
    """Connect to Discord and run the bot (the default)."""
    settings = config.load()
    token = settings.token

    import asyncio

    from bot.cli.hosting import host, start_logging
    from bot.store import databases

    databases.check_can_start(settings.database, settings.shards)
    start_logging(settings.log_level, token)
    return asyncio.run(host(settings))
