"""The checks behind `doctor`. None of them changes anything, here or on Discord."""

from pathlib import Path

from bot.cli.config import load, settings_file
from bot.cli.doctor.database_checks import check_backups, check_database
from bot.cli.doctor.discord_checks import check_discord
from bot.cli.doctor.report import Report


async def check_all() -> int:
    report, last_synced = Report(), None
    with report.checking("Settings"):
        config = load()
        file = settings_file()
        sources = f"the environment and {file}" if file.is_file() else "the environment"
        report.say("ok", "Settings", f"read from {sources}")
        if Path(".env.txt").exists():
            report.say("note", "Settings", ".env.txt is not read. If it holds your settings, rename it to .env.")
        with report.checking("Database"):
            last_synced = check_database(report, config)
        with report.checking("Backups"):
            check_backups(report, config)
        with report.checking("Token"):
            await check_discord(report, config, last_synced)
    return report.status
