"""The checks behind `doctor`. None of them changes anything, here or on Discord."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.cli import config
from bot.cli.config import BAD_CONFIGURATION, PORTAL, Config, ConfigError
from bot.cli.login import explained_login
from bot.core import InputError
from bot.discord_ui import command_sync, first_start
from bot.discord_ui.client import CommandClient
from bot.discord_ui.delivery.http_trace import HttpTrace
from bot.discord_ui.installs import allows_user_install, invite_link
from bot.service.game import damage
from bot.service.management import backups
from bot.service.runtime.discord_clock import wrong_clock_warning
from bot.store import Db, StoreDamaged, StoreUnusable, audit, census, databases, guilds, whole_files
from bot.store.postgres.url import PostgresUrl
from bot.store.shards import ALL_SHARDS, Shards
from bot.store.sqlite import daily_backups, files, schema, snapshots, transfer_note

# discord.py would wait five minutes on a silent link, and as long as a rate limit says.
ANSWER_SECONDS = 15


class _Report:
    """The lines that `doctor` prints, and whether any check has failed."""

    def __init__(self) -> None:
        self.status = 0
        self.must_be_first_start = False  # The database is empty, so a start is refused if Discord knows the bot.

    def say(self, mark: str, topic: str, text: str) -> None:
        print(f"{mark:<5}{topic + ':':<10}{text}")

    def fail(self, topic: str, text: str, status: int) -> None:
        self.say("FIX", topic, text)
        self.status = max(self.status, status)

    @contextmanager
    def checking(self, topic: str) -> Iterator[None]:
        try:
            yield
        except (ConfigError, StoreUnusable, InputError) as error:
            self.fail(topic, str(error), 1 if isinstance(error, InputError) else BAD_CONFIGURATION)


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
        with report.checking("Backups"):
            _check_backups(report, settings)
        with report.checking("Token"):
            await _check_discord(report, settings, last_synced)
    return report.status


def _check_database(report: _Report, settings: Config) -> str | None:
    """Returns the fingerprint of the commands last synced."""
    if isinstance(settings.database, Path):
        return _check_file(report, settings.database, settings)
    return _check_postgres(report, settings.database, settings)


def _check_file(report: _Report, path: Path, settings: Config) -> str | None:
    files.check_place(path)
    if reminder := transfer_note.reminder(path):
        report.fail("Database", reminder, 1)
    version = files.stored_version(path)
    files.check_writable(path)
    _check_start_empty(report, settings, is_empty=not version)
    if not version:
        report.say("ok", "Database", f"{path.resolve()} is not there yet, and a first start makes it")
        return None
    with snapshots.long_snapshot(path) as db:
        _check_contents(report, db)
        if fault := next(audit.damage(db), None):
            raise StoreDamaged(path.resolve(), fault)
        players = census.count_players(db)
        report.say("ok", "Database", f"{path.resolve()} is sound (format {version}). Players: {players:,}")
        if version < len(schema.migrations()):
            report.say("note", "Database", "It will be backed up and upgraded at the next start.")
        return command_sync.recorded(db, settings.test_guild)


def _check_start_empty(report: _Report, settings: Config, *, is_empty: bool) -> None:
    if is_empty and not settings.start_empty:
        first_start.check_no_copies(settings.database, settings.backups)
        report.must_be_first_start = True
    elif settings.start_empty and not is_empty:
        report.say("note", "Settings", "Remove BLACKJACK_START_EMPTY. While it is set, a lost database goes unnoticed.")


def _check_backups(report: _Report, settings: Config) -> None:
    if not isinstance(settings.database, Path):
        report.say("note", "Backups", "On PostgreSQL, backups are the server's job: the bot makes none by itself.")
    elif settings.backups is None:
        report.say("note", "Backups", "They are off. Remove BLACKJACK_BACKUPS=off, and the bot makes one every day.")
    else:
        with whole_files.explained_writing(settings.backups):
            _check_daily_backups(report, settings.database.resolve(), settings.backups)


def _check_daily_backups(report: _Report, database: Path, folder: Path) -> None:
    tag, failure = None, ""
    with suppress(StoreUnusable), snapshots.snapshot(database) as db:  # The database has had its own line.
        tag, failure = daily_backups.tag_of(db), backups.noted_failure(db)
    today = datetime.now(UTC).date()
    newest = max((each for each in daily_backups.listed(database, folder) if each.is_of(tag)), default=None)
    if failure:
        report.fail("Backups", f"The latest daily backup failed. {failure}", 1)
    elif tag:
        try:
            daily_backups.check_can_make(database, folder)
        except StoreUnusable as error:
            report.fail("Backups", f"The next daily backup will fail. {error}", 1)
    if newest is None:
        report.say("note", "Backups", f"There is none in {folder} yet. The bot makes one soon after it starts.")
    elif (days := (today - newest.day).days) > 1:
        report.say("note", "Backups", f"The newest is {days:,} days old: {newest.file}")
    else:
        report.say("ok", "Backups", f"the newest is {newest.file}")


def _check_postgres(report: _Report, url: PostgresUrl, settings: Config) -> str | None:
    databases.check_driver()
    from bot.store.postgres import offline

    found = offline.examine(url)
    state = f"answers (format {found.version})" if found.version else "is empty, and is set up at the next start"
    report.say("ok", "Database", f"{found.place} {state}")
    if not found.flushes:
        report.say("note", "Database", "Its server has fsync off, so a power cut can lose or damage it. Turn that on.")
    _check_shards(report, settings.shards or ALL_SHARDS, found.running)
    _check_start_empty(report, settings, is_empty=not found.version)
    if not found.version:
        return None
    with databases.at(url).snapshot() as db:
        _check_contents(report, db)
        return command_sync.recorded(db, settings.test_guild)


def _check_shards(report: _Report, own: Shards, running: list[Shards]) -> None:
    """A process with our very shards is taken to be this one, which may be checked while it runs."""
    if not running:
        report.say("ok", "Shards", "no process is running")
    elif reason := next(filter(None, (own.conflict_with(each) for each in running if each != own)), None):
        report.fail("Shards", reason, BAD_CONFIGURATION)
    else:
        report.say("ok", "Shards", f"running: {', '.join(map(str, running))}")
        if idle := own.total - sum(len(each.ids) for each in running):
            report.say("note", "Shards", f"No process runs {idle:,} of the {own.total:,}. Their servers get no answer.")


def _check_contents(report: _Report, db: Db) -> None:
    for damaged in damage.find(db, audit.in_use_round_ids(db)):
        report.fail(
            "Rounds",
            f"{damaged}. To return its stakes, stop the bot and run `blackjack-bot refund {damaged.round_id}`.",
            1,
        )
    if left := len(guilds.departures(db)):
        report.say("note", "Servers", f"Left, with their data kept: {left:,}. See `blackjack-bot purge --list`.")


async def _check_discord(report: _Report, settings: Config, last_synced: str | None) -> None:
    token, seconds_ahead = settings.token, []
    trace = HttpTrace(lambda date, _: seconds_ahead.append(time.time() - date), lambda _: None)
    async with CommandClient(trace.config) as client:
        with explained_login(client, None):
            await asyncio.wait_for(client.login(token), ANSWER_SECONDS)
        report.say("ok", "Token", f"logs in as {client.user}. Invite it: {invite_link(client.application_id)}")
        if allows_user_install(client.application):
            report.say("ok", "Installs", "servers and users, so players can take the bot into any chat")
        else:
            how = f"To let players take it into any chat, tick User Install under Installation at {PORTAL}, and restart"
            report.say("ok", "Installs", f"servers only. {how}")
        if seconds_ahead:
            warning = wrong_clock_warning(seconds_ahead[-1])
            report.say("note" if warning else "ok", "Clock", warning or "agrees with Discord's")
        if report.must_be_first_start:
            with report.checking("Database"), explained_login(client, settings.test_guild):
                asking = first_start.check_no_commands(client.tree, settings.test_guild, settings.database)
                await asyncio.wait_for(asking, ANSWER_SECONDS)
        with report.checking("Commands"):
            await _check_commands(report, client, settings.test_guild, last_synced)


async def _check_commands(report: _Report, client: CommandClient, guild: int | None, last_synced: str | None) -> None:
    if client.application and client.application.interactions_endpoint_url:
        raise ConfigError(f"They go to another address. At {PORTAL}, empty the app's Interactions Endpoint URL.")
    with explained_login(client, guild):
        registered = await asyncio.wait_for(command_sync.registered(client.tree, guild), ANSWER_SECONDS)
        in_sync = command_sync.is_current(client.tree, registered, last_synced)
    if in_sync:
        report.say("ok", "Commands", "in sync")
    else:
        report.say("note", "Commands", "not synced yet. Start the bot (`blackjack-bot run`), and it syncs them.")
