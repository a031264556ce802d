"""The checks behind `doctor`. None of them changes anything, here or on Discord."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.cli import config
from bot.cli.config import BAD_CONFIGURATION, PORTAL, Config, ConfigError
from bot.cli.hosting import explained_login
from bot.core import InputError
from bot.discord_ui import command_sync
from bot.discord_ui.client import CommandClient, invite_link
from bot.store import StoreUnusable, audit
from bot.store.sqlite import files, schema


class _Report:
    def __init__(self) -> None:
        self.status = 0

    def say(self, mark: str, topic: str, text: str) -> None:
        print(f"{mark:<5}{topic + ':':<10}{text}")

    @contextmanager
    def checking(self, topic: str) -> Iterator[None]:
        try:
            yield
        except (ConfigError, StoreUnusable, InputError) as error:
            self.say("FIX", topic, str(error))
            self.status = max(self.status, 1 if isinstance(error, InputError) else BAD_CONFIGURATION)


async def check_all() -> int:
    report, last_synced = _Report(), None
    with report.checking("Settings"):
        settings = config.load()
        report.say("ok", "Settings", "read from the environment" + " and .env" * Path(".env").is_file())
        if Path(".env.txt").exists():
            report.say("note", "Settings", ".env.txt is not read. If it holds your settings, rename it to .env.")
        with report.checking("Database"):
            last_synced = _check_database(report, settings)
        with report.checking("Token"):
            await _check_discord(report, settings, last_synced)
    return report.status


def _check_database(report: _Report, settings: Config) -> str | None:
    """Returns the fingerprint of the commands last synced."""
    path = settings.database
    version = files.stored_version(path)
    files.check_writable(path)
    if version < len(schema.migrations()):
        report.say(
            "ok", "Database", f"{path} will be {'backed up and upgraded' if version else 'made'} at the next start"
        )
        return None
    with files.snapshot(path) as db:
        if fault := next(audit.damage(db), None):
            raise StoreUnusable(f"{path} is damaged. Restore a backup. {fault}")
        report.say("ok", "Database", f"{path} is sound (format {version})")
        return command_sync.recorded(db, settings.test_guild)


async def _check_discord(report: _Report, settings: Config, last_synced: str | None) -> None:
    token = settings.token
    async with CommandClient() as client:
        with explained_login(client, None):
            await client.login(token)
        report.say("ok", "Token", f"logs in as {client.user}. Invite it: {invite_link(client.application_id)}")
        with report.checking("Commands"), explained_login(client, settings.test_guild):
            if client.application and client.application.interactions_endpoint_url:
                raise ConfigError(
                    f"They go to another address. At {PORTAL}, empty the app's Interactions Endpoint URL."
                )
            if await command_sync.is_current(client.tree, settings.test_guild, last_synced):
                report.say("ok", "Commands", "in sync")
            else:
                report.say(
                    "note", "Commands", "not synced yet. Start the bot (`blackjack-bot run`), and it syncs them."
                )
