"""The host's commands that only read: on a database of an older format, and side by side."""

import asyncio
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bot.service.game import solo
from bot.store import StoreUnusable
from bot.store.postgres import backups, offline, schema
from tests.harness.postgres import name_of, programs, run_sql, set_up
from tests.store.postgres.support import IN_FIRST, caller, open_hand, process

NEXT_MIGRATION = """
    ALTER TABLE accounts ADD COLUMN doubled BIGINT; UPDATE accounts SET doubled = 2 * chips;
    DROP INDEX accounts_by_guild; CREATE INDEX accounts_by_double ON accounts (doubled);
    DROP TABLE pending_deletions; CREATE TABLE later AS SELECT id FROM rounds;
    INSERT INTO ledger (at, account, kind, chips, staked) SELECT 0, id, 'grant', 0, 0 FROM accounts;
    DROP FUNCTION take_free_round_id CASCADE"""


@pytest.fixture(autouse=True)
def _pg_dump(postgres_server, monkeypatch):
    monkeypatch.setenv("PATH", os.fspath(programs()))


def contents(db, tables):
    return {table: sorted(db.execute(f"SELECT * FROM {table}"), key=repr) for table in tables}


def test_a_released_database_reads_as_it_will_once_upgraded_and_is_left_as_it_is(empty_postgres):
    run_sql(
        empty_postgres,
        f"""{schema.migrations()[2]}; UPDATE installation SET format = 2;
            INSERT INTO accounts (guild, "user", name, secret) VALUES (1, 7, 'Ann', 'x');
            INSERT INTO ledger (at, account, kind, chips, staked) VALUES (0, 1, 'start', 10000, 0)""",
    )
    with offline.snapshot(empty_postgres) as db:
        tables = [name for (name,) in db.execute("SELECT tablename FROM pg_tables WHERE schemaname ~ 'pg_temp'")]
        before = contents(db, tables)
        assert db.execute("SELECT name, chips FROM accounts").fetchall() == [("Ann", 10_000)]
        # The older release can go on writing meanwhile.
        run_sql(empty_postgres, "SET lock_timeout = '1s'; UPDATE accounts SET secret = secret; SELECT new_secret()")
    assert offline.examine(empty_postgres).version == 2
    set_up(empty_postgres)
    run_sql(empty_postgres, "DELETE FROM meta WHERE key = 'hash_key'")
    with offline.snapshot(empty_postgres) as db:
        assert contents(db, tables) == before


async def test_every_command_that_reads_takes_an_older_format_while_its_release_runs(postgres, cli, monkeypatch):
    monkeypatch.setenv("BLACKJACK_DB", postgres.text)
    version = max(schema.migrations())
    async with process(postgres) as runner:
        ann, ben = caller(IN_FIRST), caller(IN_FIRST, user=8)
        await runner.write(ann.lock, solo.start, ann, solo.DealRequest(limit=17))
        await runner.write(ben.lock, open_hand, ben)
        export, scripts = cli("export").out, schema.migrations() | {version + 1: NEXT_MIGRATION}
        monkeypatch.setattr(schema, "migrations", lambda: scripts)
        assert cli("export").out == export and "The books balance" in cli("audit").out
        assert cli("backup", "monday.dump").status == 0 and b"doubled" not in Path("monday.dump").read_bytes()
        report = (await asyncio.to_thread(cli, "doctor")).out
        assert f"(format {version})" in report and "FIX  Database" not in report
    assert run_sql(postgres, "SELECT format, to_regclass('later') FROM installation") == [(version, None)]


def test_a_user_who_may_not_make_the_copy_is_told_so(empty_postgres, postgres_server):
    run_sql(empty_postgres, f"{schema.migrations()[2]}; UPDATE installation SET format = 2")
    postgres_server.administer(f"REVOKE TEMP ON DATABASE {name_of(empty_postgres)} FROM PUBLIC, dealer")
    with pytest.raises(StoreUnusable, match="temporary tables"), offline.snapshot(empty_postgres):
        pass


@pytest.mark.parametrize("names", [("a", "b"), ("a", "a")])
def test_two_backups_at_once_both_work(postgres, tmp_path, names):
    both_begun = threading.Barrier(2, timeout=30)

    def no_fault(_):
        both_begun.wait()

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda name: backups.backup(postgres, tmp_path / name, no_fault), names))
    made = {file.name: (file.read_bytes()[:5], file.stat().st_mode & 0o777) for file in tmp_path.iterdir()}
    assert made == dict.fromkeys(names, (b"PGDMP", 0o600))


def test_a_target_that_cannot_be_written_is_named(postgres, tmp_path):
    with pytest.raises(StoreUnusable, match=r"Cannot write to .*missing/monday\.dump"):
        backups.backup(postgres, tmp_path / "missing" / "monday.dump", lambda _: None)
