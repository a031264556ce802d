"""The checks of the database and its backups."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.cli.config import BAD_CONFIGURATION, Config
from bot.cli.doctor.report import Report
from bot.discord_ui import command_sync, first_start
from bot.service.game import damage
from bot.service.management import backups
from bot.store import Db, StoreDamaged, StoreUnusable, audit, census, databases, guilds, whole_files
from bot.store.postgres.url import PostgresUrl
from bot.store.shards import ALL_SHARDS, Shards
from bot.store.sqlite import daily_backups, files, schema, snapshots, transfer_note


def check_database(report: Report, config: Config) -> str | None:
    """Returns the fingerprint of the commands last synced."""
    if isinstance(config.database, Path):
        return _check_file(report, config.database, config)
    return _check_postgres(report, config.database, config)


def _check_file(report: Report, path: Path, config: Config) -> str | None:
    files.check_place(path)
    if reminder := transfer_note.reminder(path):
        report.fail("Database", reminder, 1)
    version = files.stored_version(path)
    files.check_writable(path)
    _check_start_empty(report, config, is_empty=not version)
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
        return command_sync.recorded(db, config.test_guild)


def _check_start_empty(report: Report, config: Config, *, is_empty: bool) -> None:
    if is_empty and not config.start_empty:
        first_start.check_no_copies(config.database, config.backups)
        report.must_be_first_start = True
    elif config.start_empty and not is_empty:
        report.say("note", "Settings", "Remove BLACKJACK_START_EMPTY. While it is set, a lost database goes unnoticed.")


def check_backups(report: Report, config: Config) -> None:
    if not isinstance(config.database, Path):
        report.say("note", "Backups", "On PostgreSQL, backups are the server's job: the bot makes none by itself.")
    elif config.backups is None:
        report.say("note", "Backups", "They are off. Remove BLACKJACK_BACKUPS=off, and the bot makes one every day.")
    else:
        with whole_files.explained_writing(config.backups):
            _check_daily_backups(report, config.database.resolve(), config.backups)


def _check_daily_backups(report: Report, database: Path, folder: Path) -> None:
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


def _check_postgres(report: Report, url: PostgresUrl, config: Config) -> str | None:
    databases.check_driver()
    from bot.store.postgres import offline

    found = offline.examine(url)
    state = f"answers (format {found.version})" if found.version else "is empty, and is set up at the next start"
    report.say("ok", "Database", f"{found.place} {state}")
    if not found.flushes:
        report.say("note", "Database", "Its server has fsync off, so a power cut can lose or damage it. Turn that on.")
    _check_shards(report, config.shards or ALL_SHARDS, found.running)
    _check_start_empty(report, config, is_empty=not found.version)
    if not found.version:
        return None
    with databases.at(url).snapshot() as db:
        _check_contents(report, db)
        return command_sync.recorded(db, config.test_guild)


def _check_shards(report: Report, own: Shards, running: list[Shards]) -> None:
    """A process with our very shards is taken to be this one, which may be checked while it runs."""
    if not running:
        report.say("ok", "Shards", "no process is running")
    elif reason := next(filter(None, (own.conflict_with(each) for each in running if each != own)), None):
        report.fail("Shards", reason, BAD_CONFIGURATION)
    else:
        report.say("ok", "Shards", f"running: {', '.join(map(str, running))}")
        if idle := own.total - sum(len(each.ids) for each in running):
            report.say("note", "Shards", f"No process runs {idle:,} of the {own.total:,}. Their servers get no answer.")


def _check_contents(report: Report, db: Db) -> None:
    for damaged in damage.find(db, audit.in_use_round_ids(db)):
        report.fail(
            "Rounds",
            f"{damaged}. To return its stakes, stop the bot and run `blackjack-bot refund {damaged.round_id}`.",
            1,
        )
    if left := len(guilds.departures(db)):
        report.say("note", "Servers", f"Left, with their data kept: {left:,}. See `blackjack-bot purge --list`.")
