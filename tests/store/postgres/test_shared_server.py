"""A database in which the host has extensions and other roles."""

import os
import subprocess
from contextlib import closing

import pytest

from bot.store.postgres import backups, offline, schema
from bot.store.postgres.connection import Connection
from bot.store.postgres.transfer import transferring
from bot.store.shards import ALL_SHARDS
from tests.harness.postgres import name_of, programs, run_sql, set_up

OPEN_TO_VISITOR = """
    SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relname !~ '^pg_' AND CASE relkind
        WHEN 'r' THEN has_any_column_privilege('visitor', oid, 'SELECT, UPDATE')
                      OR has_table_privilege('visitor', oid, 'DELETE, TRIGGER')
        WHEN 'S' THEN has_sequence_privilege('visitor', oid, 'UPDATE') END"""


@pytest.fixture
def hosted(postgres_server, empty_postgres):
    """Empty but for an extension, and every new table in it goes to another role."""
    postgres_server.administer(
        """CREATE EXTENSION pg_stat_statements; CREATE ROLE visitor;
           ALTER DEFAULT PRIVILEGES FOR ROLE dealer GRANT ALL ON TABLES TO visitor;
           ALTER DEFAULT PRIVILEGES FOR ROLE dealer GRANT ALL ON SEQUENCES TO visitor;
           ALTER DEFAULT PRIVILEGES FOR ROLE dealer IN SCHEMA public GRANT SELECT ON TABLES TO PUBLIC""",
        name_of(empty_postgres),
    )
    yield empty_postgres
    postgres_server.administer("DROP OWNED BY visitor CASCADE; DROP ROLE visitor", name_of(empty_postgres))


def test_an_extension_is_no_other_program_and_new_tables_are_ours_alone(hosted):
    offline.check_can_start(hosted, ALL_SHARDS)
    set_up(hosted)
    assert offline.examine(hosted).version == max(schema.migrations()) and run_sql(hosted, OPEN_TO_VISITOR) == []


def test_an_upgrade_and_every_start_take_grants_away_from_our_tables_only(hosted, postgres_server, monkeypatch):
    run_sql(hosted, f"{schema.migrations()[2]}; UPDATE installation SET format = 2; CREATE TABLE hosts_own (x INT)")
    assert ("accounts",) in run_sql(hosted, OPEN_TO_VISITOR)
    scripts = schema.migrations() | {99: "CREATE TABLE later (id BIGINT)"}
    monkeypatch.setattr(schema, "migrations", lambda: scripts)
    set_up(hosted)
    assert run_sql(hosted, OPEN_TO_VISITOR) == [("hosts_own",)]
    postgres_server.administer(
        """GRANT SELECT (secret) ON rounds TO visitor; GRANT SELECT ON meta TO visitor WITH GRANT OPTION;
           SET ROLE visitor; GRANT SELECT ON meta TO PUBLIC""",
        name_of(hosted),
    )
    set_up(hosted)
    assert run_sql(hosted, OPEN_TO_VISITOR) == [("hosts_own",)]


def test_a_transfer_leaves_the_tables_ours_alone(hosted, postgres):
    with closing(Connection(postgres)) as source, transferring(source, hosted) as transfer:
        transfer.copy_rows(lambda _: None)
    assert run_sql(hosted, "SELECT key FROM meta") == [("hash_key",)] and run_sql(hosted, OPEN_TO_VISITOR) == []


def test_a_plain_user_can_restore_its_backup(hosted, postgres_server, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.fspath(programs()))
    set_up(hosted)
    backups.backup(hosted, tmp_path / "dump", lambda _: None)
    target = postgres_server.empty_database()
    try:
        subprocess.run(["pg_restore", "--single-transaction", "-O", "-d", target.text, tmp_path / "dump"], check=True)
        assert run_sql(target, "SELECT * FROM meta") == run_sql(hosted, "SELECT * FROM meta")
    finally:
        postgres_server.drop(target)
