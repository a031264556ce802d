"""Upgrading a format-1 database of 1,000,000 rounds, against copying its file."""

import asyncio
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks.big_database import build
from benchmarks.timing import milliseconds
from bot.store.sqlite import schema
from tests.harness.wire.process import BotProcess
from tests.harness.wire.standin import Standin

_RENAMED_SINCE = {("accounts", "secret"): "salt", ("rounds", "told"): "story_start"}


def as_format_1(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(target, isolation_level=None)) as db:
        schema.migrate(db, schema.migrations()[:1])
        db.execute("ATTACH ? AS source", (str(source),))
        db.execute("BEGIN")
        triggers = db.execute("SELECT name, sql FROM main.sqlite_schema WHERE type = 'trigger'").fetchall()
        for name, _ in triggers:  # The balances and totals are copied as they stand.
            db.execute(f"DROP TRIGGER main.{name}")
        for table in ("accounts", "rounds", "seats", "ledger", "scores", "totals"):
            names = [name for _, name, *_ in db.execute(f"PRAGMA main.table_info({table})")]
            columns = ", ".join(_RENAMED_SINCE.get((table, name), name) for name in names)
            db.execute(f"INSERT INTO main.{table} SELECT {columns} FROM source.{table}")
        for _, sql in triggers:
            db.execute(sql)
        db.execute("COMMIT")
        db.execute("PRAGMA main.journal_mode = WAL")


async def main(folder: Path) -> None:
    database = folder / "blackjack.db"
    build(folder / "built.db", 100)
    as_format_1(folder / "built.db", database)
    copying = milliseconds(shutil.copy, database, folder / "copy.db") / 1000
    async with Standin() as discord:
        bot, began = BotProcess(discord, folder), time.perf_counter()
        await bot.spawn()
        await discord.connected.wait()
        seconds = time.perf_counter() - began
        await bot.stop()
    print(bot.log.read_text())
    print(f"{database.stat().st_size / 2**20:.0f} MB: connected after {seconds:.1f} s. A copy takes {copying:.1f} s.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
