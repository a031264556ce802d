import click

from bot.cli import config


@click.command()
def command() -> None:
    """Replace every secret that has not dealt a round, after going back to a plain copy. Stop the bot first."""
    from bot.store import databases, restore

    with databases.offline_writer(config.load().database) as db:
        restore.renew_secrets(db)
    print("Every unused secret has been renewed.")
