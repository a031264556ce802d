"""`doctor`: checking a host's set-up."""

import click


@click.command()
def command() -> int:
    """Check the settings, the database, the token and the commands, and say how to mend each."""
    import asyncio

    from bot.cli.doctor import check_all

    return asyncio.run(check_all())
