import asyncio
import shutil
import sqlite3
import sys
import threading
from contextlib import closing

import pytest

from bot.core.proof import verify
from bot.store import Lock, StoreBusy, StoreUnusable, config
from bot.store.sqlite import database as module
from bot.store.sqlite import files, schema
from bot.store.sqlite.database import SqliteDatabase
from tests.harness.support import DATA, exported, faults_in


def note(key, fail=False):
    def work(db):
        config.set_meta(db, key, "set")
        if fail:
            raise ValueError(key)
        return threading.current_thread()

    return work


async def noted(store, keys):
    return await store.read(lambda db: [key for key in keys if config.meta(db, key)])


async def test_jobs_share_a_commit_off_the_loop_and_fail_alone(database):
    async with SqliteDatabase(database) as store:
        statements = []
        await store.write(lambda db: db.set_trace_callback(statements.append), Lock())
        statements.clear()
        jobs = [note("a", fail=True), note("b"), note("c", fail=True), note("d")]
        results = await asyncio.gather(*(store.write(job, Lock()) for job in jobs), return_exceptions=True)
        assert [isinstance(result, ValueError) for result in results] == [True, False, True, False]
        assert results[1] is results[3] is not threading.current_thread()
        assert statements.count("COMMIT") == 1
        assert await noted(store, "abcd") == ["b", "d"]
        pragmas = await store.write(
            lambda db: [
                db.execute(f"PRAGMA {each}").fetchone()[0] for each in ("journal_mode", "synchronous", "fullfsync")
            ],
            Lock(),
        )
        assert pragmas == ["wal", 2, 1]


async def test_a_cancelled_caller_leaves_no_transaction_open(database):
    async with SqliteDatabase(database) as store:
        cancelled = asyncio.create_task(store.write(note("a"), Lock()))
        await asyncio.sleep(0)
        cancelled.cancel()
        await store.write(note("b"), Lock())
        assert await noted(store, "ab") == ["a", "b"]


async def test_a_full_or_stale_queue_refuses_work_without_doing_it(database, monkeypatch):
    async with SqliteDatabase(database) as store:
        monkeypatch.setattr(module, "MOST_QUEUED", 2)
        results = await asyncio.gather(*(store.write(note(key), Lock()) for key in "abc"), return_exceptions=True)
        assert isinstance(results[2], StoreBusy)
        monkeypatch.setattr(module, "MOST_WAIT_SECONDS", -1)
        with pytest.raises(StoreBusy):
            await store.write(note("d"), Lock())
        assert await noted(store, "abcd") == ["a", "b"]


async def test_a_format_1_database_opens_whole(first_format):
    async with SqliteDatabase(first_format):
        assert faults_in(first_format) == []
        assert len(exported(first_format, "round")) > 10
        assert any(player["staked"] for player in exported(first_format, "player"))


async def test_a_format_2_database_opens_whole(database):
    with closing(sqlite3.connect(database)) as db:
        db.executescript((DATA / "format-2.sql").read_text())
    async with SqliteDatabase(database):
        rounds = exported(database, "round")
        assert faults_in(database) == [] and all(map(verify, rounds))
        assert len(rounds) > 10 and any(each["proof"].get("gone") for each in rounds)
        assert any(player["staked"] for player in exported(database, "player"))


async def test_a_format_3_database_opens_whole(database):
    with closing(sqlite3.connect(database)) as db:
        db.executescript((DATA / "format-3.sql").read_text("utf-8"))
    async with SqliteDatabase(database) as store:
        rounds, in_contests = exported(database, "round"), exported(database, "tournament_round")
        assert faults_in(database) == [] and rounds and len(in_contests) > 10
        assert all(map(verify, [*rounds, *in_contests]))
        assert any(player["staked"] for player in exported(database, "player"))
        for table in ("badges", "cup_tries", "game_nights", "chip_entries", "practice_tables", "announcements"):
            assert await store.read(lambda db, table=table: db.execute(f"SELECT 1 FROM {table}").fetchone())


def test_the_migrations_to_format_3_still_make_the_schema_of_its_dump():
    sql = "SELECT name, sql FROM sqlite_master ORDER BY name"
    with closing(sqlite3.connect(":memory:")) as dumped, closing(sqlite3.connect(":memory:")) as made:
        dumped.executescript((DATA / "format-3.sql").read_text("utf-8"))
        schema.migrate(made, schema.migrations()[:3])
        assert made.execute(sql).fetchall() == dumped.execute(sql).fetchall()


async def test_a_migration_backs_up_first_and_a_failed_one_changes_nothing(first_format, monkeypatch):
    scripts, before = schema.migrations(), exported(first_format, "round")
    monkeypatch.setattr(schema, "migrations", lambda: [*scripts, "CREATE TABLE extra (x); NONSENSE;"])
    with pytest.raises(StoreUnusable):
        await SqliteDatabase(first_format).__aenter__()
    assert files.stored_version(first_format) == 1

    monkeypatch.setattr(schema, "migrations", lambda: [*scripts, "CREATE TABLE extra (x);"])
    async with SqliteDatabase(first_format):
        assert exported(first_format, "round") == before
    assert files.stored_version(first_format) == len(scripts) + 1
    assert files.stored_version(first_format.with_name("blackjack.db.format-1.bak")) == 1


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE ledger SET chips = 0",
        "DELETE FROM ledger",
        "UPDATE accounts SET chips = -1",
        "UPDATE accounts SET chips = 0.5",
        "INSERT INTO ledger SELECT NULL, at, account, kind, 0, 0, round FROM ledger WHERE kind = 'payout'",
    ],
)
def test_the_schema_itself_refuses(first_format, sql):
    with closing(sqlite3.connect(first_format)) as db, pytest.raises(sqlite3.IntegrityError):
        db.execute(sql)


def test_a_backup_never_overwrites(first_format, cli):
    shutil.copy(first_format, "kept.db")
    assert cli("backup", "kept.db").fails(1, "already exists")
    assert cli("backup", "missing/copy.db").fails(78, "Create its folder")


def test_output_that_cannot_be_written_is_not_blamed_on_the_database(first_format, cli, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("bot.cli.commands.export.print", full, raising=False)
    monkeypatch.setattr(sys, "stdout", sys.stdout)
    assert cli("export").fails(1, "No space left")


async def test_a_job_that_would_commit_too_late_is_left_out_of_its_group(database):
    async with SqliteDatabase(database) as store:
        writes = [store.write(note(key), Lock(), seconds) for key, seconds in (("a", None), ("b", -1), ("c", 60))]
        assert isinstance((await asyncio.gather(*writes, return_exceptions=True))[1], StoreBusy)
        assert await noted(store, "abc") == ["a", "c"]


async def test_a_long_queue_takes_one_flush(database):
    keys, statements = [str(number) for number in range(100)], []
    async with SqliteDatabase(database) as store:
        await store.write(lambda db: db.set_trace_callback(statements.append), Lock())
        statements.clear()
        await asyncio.gather(*(store.write(note(key), Lock()) for key in keys))
        assert statements.count("COMMIT") == 1 and await noted(store, keys) == keys


async def test_aiosqlites_private_names_still_run_a_function_on_the_connections_own_thread():
    """If an upgrade of aiosqlite fails this, mend `ThreadedConnection.run`."""
    opened = []

    def connect():
        opened.append((threading.current_thread(), sqlite3.connect(":memory:")))
        return opened[0][1]

    async with module.ThreadedConnection(connect) as connection:
        assert [await connection.run(lambda db: (threading.current_thread(), db))] == opened
        with pytest.raises(sqlite3.OperationalError):
            await connection.run(lambda db: db.execute("nonsense"))
    assert opened[0][0] is not threading.current_thread()
