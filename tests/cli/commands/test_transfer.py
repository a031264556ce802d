import asyncio

import pytest

from bot.store import databases
from bot.store.postgres.transfer import Transfer
from tests.cli.support import run_sql as run_on_sqlite
from tests.harness.postgres import PASSWORD, run_sql
from tests.harness.support import faults_in, stored
from tests.store.postgres.support import caller, open_hand, process


def tables(url):
    return [name for (name,) in run_sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")]


def test_every_row_arrives_the_file_is_left_alone_and_play_goes_on(cli, first_format, empty_postgres, monkeypatch):
    saved, export = first_format.read_bytes(), cli("export").out
    ran = cli("transfer", empty_postgres.text)
    assert ran.status == 0 and "The books balance" in ran.out and PASSWORD not in ran.out + ran.err
    assert first_format.read_bytes() == saved
    with databases.at(first_format).snapshot() as source, databases.at(empty_postgres).snapshot() as copy:
        for table in set(tables(empty_postgres)) - {"installation", "meta"}:
            sql = f"SELECT * FROM {table}"
            assert set(copy.execute(sql)) == set(source.execute(sql)), table
    key = "SELECT value FROM meta WHERE key = 'hash_key'"
    assert stored(empty_postgres, key) == stored(first_format, key)
    assert cli("transfer", empty_postgres.text).fails(78, "not empty")

    monkeypatch.setenv("BLACKJACK_DB", empty_postgres.text)
    assert cli("export").out == export and cli("transfer", empty_postgres.text).fails(78, "SQLite file")

    async def play_on():
        async with process(empty_postgres) as runner:
            newcomer = caller(5, user=99)
            await runner.write(newcomer.lock, open_hand, newcomer)

    asyncio.run(play_on())
    assert faults_in(empty_postgres) == []


@pytest.mark.parametrize("trouble", ["interrupt", "lost connection", "bad books"])
def test_a_transfer_that_fails_leaves_the_target_empty(cli, first_format, empty_postgres, monkeypatch, trouble):
    copy_table = Transfer._copy_table

    def copy_until_the_ledger(transfer, table, progress):
        if table == "ledger" and trouble == "interrupt":
            raise KeyboardInterrupt
        if table == "ledger" and trouble == "lost connection":
            transfer._target.cut()
        copy_table(transfer, table, progress)

    monkeypatch.setattr(Transfer, "_copy_table", copy_until_the_ledger)
    if trouble == "bad books":
        run_on_sqlite(first_format, "UPDATE accounts SET chips = chips + 1")
    status = {"interrupt": 130, "lost connection": 78, "bad books": 1}[trouble]
    assert cli("transfer", empty_postgres.text).status == status and tables(empty_postgres) == []
    databases.at(first_format).check_can_start(None)


def test_the_old_file_says_where_play_went_until_its_note_is_deleted(cli, first_format, empty_postgres, caplog):
    assert cli("transfer", empty_postgres.text).status == 0
    with databases.at(first_format).offline_writer():
        assert "was transferred" in caplog.text
    assert "was transferred" in cli("doctor").out and cli("audit").status == 0
    note = first_format.with_name("blackjack.db.transferred")
    assert PASSWORD not in note.read_text()
    note.unlink()
    assert "was transferred" not in cli("doctor").out


async def test_a_running_bot_is_not_transferred(cli, database, empty_postgres):
    assert cli("transfer", empty_postgres.text).fails(78, "no database")
    async with databases.at(database).for_bot():
        assert cli("transfer", empty_postgres.text).fails(78, "Stop it first")
