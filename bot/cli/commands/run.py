import click

from bot.cli import config


@click.command()
def command() -> int:
    """Connect to Discord and run the bot (the default)."""
    settings = config.load()
    token = settings.token

    import asyncio

    from bot.cli.hosting import check_database, host, start_logging

    check_database(settings.database)
    start_logging(settings.log_level, token)
    return asyncio.run(host(settings))
