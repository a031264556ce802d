"""The two engines' schemas are written apart, and must say the same."""

import re
import sqlite3
from contextlib import closing

import pytest

from bot.store import StoreUnusable
from bot.store.postgres import claims, schema
from bot.store.postgres.connection import Connection
from bot.store.shards import Shards
from bot.store.sqlite import schema as sqlite_schema
from tests.harness.postgres import run_sql, set_up

TYPES = {"INTEGER": "bigint", "REAL": "double precision", "TEXT": "text", "BLOB": "bytea", "ANY": "bytea"}
# What only many writers need.
OWN_INDEXES = {"ledger_by_round", "admin_log_by_admin"}
OWN_TRIGGERS = {"accounts_wait_for_user", "rounds_take_free_id"}
OURS = "(SELECT oid FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relname !~ '^installation')"


@pytest.fixture
def sqlite():
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        sqlite_schema.migrate(db, sqlite_schema.migrations())
        yield db


def named(sqlite, kind):
    sql = "SELECT name, sql FROM sqlite_schema WHERE type = ? AND name NOT LIKE 'sqlite_%'"
    return dict(sqlite.execute(sql, (kind,)))


def bare(sql):
    """Without what PostgreSQL adds when it prints SQL back."""
    sql = re.sub(r"--.*|::\w+|USING btree|public\.|ARRAY", "", sql).replace("= ANY", "IN").replace("<>", "!=")
    return re.sub(r"""[\s()\[\]"']""", "", sql)


def test_both_are_at_the_same_format():
    assert max(schema.migrations()) == len(sqlite_schema.migrations())


def test_the_columns_are_the_same_and_in_the_same_order(sqlite, postgres):
    expected = [
        (table, name, TYPES[kind], int(bool(required or key)), default)
        for table in sorted(named(sqlite, "table"))
        for _, name, kind, required, default, key in sqlite.execute(f"PRAGMA table_info({table})")
    ]
    sql = """SELECT table_name, column_name, data_type, is_nullable = 'NO', column_default
             FROM information_schema.columns WHERE table_schema = 'public' AND table_name != 'installation'
             ORDER BY table_name, ordinal_position"""
    assert [(*row[:4], row[4] and bare(row[4])) for row in run_sql(postgres, sql)] == [
        (*row[:4], row[4] and bare(row[4])) for row in expected
    ]


def test_the_keys_and_checks_are_the_same(sqlite, postgres):
    expected = set()
    for table, sql in named(sqlite, "table").items():
        keys = sqlite.execute("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", (table,))
        expected.add((table, f"PRIMARY KEY {','.join(name for (name,) in keys)}"))
        for _, _, parent, column, _, _, on_delete, _ in sqlite.execute(f"PRAGMA foreign_key_list({table})"):
            cascade = "ON DELETE CASCADE" if on_delete == "CASCADE" else ""
            expected.add((table, f"FOREIGN KEY {column} REFERENCES {parent} id {cascade}"))
        expected |= {(table, each) for each in re.findall(r"(?:CHECK|UNIQUE) \([^()]*(?:\([^()]*\))?\)", sql)}
        expected |= {(table, f"UNIQUE {name}") for name in re.findall(r"(?m)^ +(\w+) [A-Z ]+ UNIQUE\b", sql)}
    sql = f"SELECT conrelid::regclass, pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid IN {OURS}"
    found = {(table, bare(each)) for table, each in run_sql(postgres, f"{sql} AND contype != 'n'")}
    assert found == {(table, bare(each)) for table, each in expected}


def test_the_indexes_and_triggers_are_the_same(sqlite, postgres):
    sql = "SELECT indexname, indexdef FROM pg_indexes WHERE schemaname = 'public' AND indexname !~ '_p?key$'"
    indexes = {name: bare(each) for name, each in run_sql(postgres, sql) if name not in OWN_INDEXES}
    assert indexes == {name: bare(each) for name, each in named(sqlite, "index").items()}
    triggers = {name for (name,) in run_sql(postgres, "SELECT tgname FROM pg_trigger WHERE NOT tgisinternal")}
    assert triggers == named(sqlite, "trigger").keys() | OWN_TRIGGERS


@pytest.mark.parametrize("sql", ["UPDATE ledger SET chips = 1", "DELETE FROM ledger", "TRUNCATE ledger"])
def test_the_ledger_is_append_only(postgres, sql):
    with pytest.raises(Exception, match="append-only"):
        run_sql(postgres, sql)


def test_an_upgrade_waits_for_the_older_release_to_stop(empty_postgres, monkeypatch):
    set_up(empty_postgres)
    later = max(schema.migrations()) + 1
    scripts = schema.migrations() | {later: "CREATE TABLE later (id BIGINT)"}
    with monkeypatch.context() as patch:
        patch.setattr(schema, "migrations", lambda: scripts)
        with closing(Connection(empty_postgres)) as older:
            claims.take(older, Shards(1, 1, 2))
            with pytest.raises(StoreUnusable, match="older release"):
                set_up(empty_postgres)
            older.run("SELECT pg_advisory_unlock_all()")
        set_up(empty_postgres)
    assert run_sql(empty_postgres, "SELECT format, (SELECT count(*) FROM later) FROM installation") == [(later, 0)]
    with pytest.raises(StoreUnusable, match="newer release"):
        set_up(empty_postgres)
