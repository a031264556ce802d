"""The checks behind `doctor`. None of them changes anything, here or on Discord."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.cli import config
from bot.cli.config import BAD_CONFIGURATION, PORTAL, Config, ConfigError
from bot.cli.login import explained_login
from bot.core import InputError
from bot.discord_ui import command_sync
from bot.discord_ui.client import CommandClient, invite_link
from bot.store import StoreUnusable, audit
from bot.store.sqlite import files, schema

# discord.py would wait five minutes on a silent link, and as long as a rate limit says.
ANSWER_SECONDS = 15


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
        file = config.settings_file()
        sources = f"the environment and {file}" if file.is_file() else "the environment"
        report.say("ok", "Settings", f"read from {sources}")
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
    files.check_local(path)
    version = files.stored_version(path)
    files.check_writable(path)
    if not version:
        report.say("ok", "Database", f"{path} will be made at the next start")
        return None
    with files.snapshot(path) as db:
        if fault := next(audit.damage(db), None):
            raise files.StoreDamaged(path, fault)
        report.say("ok", "Database", f"{path} is sound (format {version})")
        if version < len(schema.migrations()):
            report.say("note", "Database", "It will be backed up and upgraded at the next start.")
        return command_sync.recorded(db, settings.test_guild)


async def _check_discord(report: _Report, settings: Config, last_synced: str | None) -> None:
    token = settings.token
    async with CommandClient() as client:
        with explained_login(client, None):
            await asyncio.wait_for(client.login(token), ANSWER_SECONDS)
        report.say("ok", "Token", f"logs in as {client.user}. Invite it: {invite_link(client.application_id)}")
        with report.checking("Commands"):
            await _check_commands(report, client, settings.test_guild, last_synced)


async def _check_commands(report: _Report, client: CommandClient, guild: int | None, last_synced: str | None) -> None:
    if client.application and client.application.interactions_endpoint_url:
        raise ConfigError(f"They go to another address. At {PORTAL}, empty the app's Interactions Endpoint URL.")
    with explained_login(client, guild):
        in_sync = await asyncio.wait_for(command_sync.is_current(client.tree, guild, last_synced), ANSWER_SECONDS)
    if in_sync:
        report.say("ok", "Commands", "in sync")
    else:
        report.say("note", "Commands", "not synced yet. Start the bot (`blackjack-bot run`), and it syncs them.")
