"""What stops a start on PostgreSQL: each gives its real cause, and only what may pass is waited for."""

import subprocess
from contextlib import ExitStack, closing

import pytest

from bot.store import Lock, StoreUnusable, config
from bot.store.postgres import claims, connection, offline
from bot.store.postgres.connect_failures import why_not_connected
from bot.store.postgres.connection import Connection
from bot.store.postgres.database import PostgresDatabase
from bot.store.postgres.errors import NotReady
from bot.store.postgres.url import PostgresUrl
from bot.store.shards import ALL_SHARDS
from tests.harness.postgres import PASSWORD, Pooler, Server, free_port, name_of, pooler_program, run_sql
from tests.harness.support import until
from tests.store.postgres.support import FIRST, SECOND

needs_pooler = pytest.mark.skipif(not pooler_program(), reason="PgBouncer is not installed")


def refusal(url, shards=ALL_SHARDS):
    """Whether a start would wait, and what it would say."""
    with pytest.raises(StoreUnusable) as raised:
        offline.check_can_start(url, shards)
    assert PASSWORD not in str(raised.value) and "\n" not in str(raised.value)
    return isinstance(raised.value, NotReady), str(raised.value)


def waits(url, words, shards=ALL_SHARDS):
    would_wait, line = refusal(url, shards)
    assert would_wait and words in line, line


def stops(url, words):
    """`doctor` says the same."""
    would_wait, line = refusal(url)
    assert not would_wait and words in line, line
    with pytest.raises(StoreUnusable) as raised:
        offline.examine(url)
    assert str(raised.value) == line


def test_a_server_that_is_not_up_is_waited_for(tmp_path):
    waits(PostgresUrl(f"postgresql://dealer:{PASSWORD}@127.0.0.1:{free_port()}/casino"), "Start its server")
    waits(PostgresUrl(f"postgresql:///casino?host={tmp_path}"), "Start its server")


@pytest.mark.parametrize(
    ("words", "would_wait"),
    [
        ("FATAL:  the database system is starting up", True),
        ("FATAL:  the database system is shutting down", True),
        ("FATAL:  sorry, too many clients already", True),
        ("SSL SYSCALL error: EOF detected", True),
        ("connection timeout expired", True),
        ("failed to resolve host 'postgres': [Errno -3] Temporary failure in name resolution", True),
        ("failed to resolve host 'password.example': [Errno -2] Name or service not known", True),
        ('FATAL:  database "closed" does not exist', False),
        ('FATAL:  role "dealer" is not permitted to log in', False),
        ('FATAL:  permission denied for database "casino"', False),
    ],
)
def test_only_what_may_pass_is_waited_for(words, would_wait):
    assert isinstance(why_not_connected("It", Exception(words), None), NotReady) == would_wait


def test_a_limit_that_is_too_low_stops_a_start_and_one_that_is_used_up_delays_it(postgres_server, empty_postgres):
    for owner in (f"DATABASE {name_of(empty_postgres)}", "ROLE dealer"):
        try:
            postgres_server.administer(f"ALTER {owner} CONNECTION LIMIT 5")
            stops(empty_postgres, "needs 8 connections")
            stops(empty_postgres, f"allows 5. Raise {'this user' if 'ROLE' in owner else 'the database'}'s")
            postgres_server.administer(f"ALTER {owner} CONNECTION LIMIT 10")
            offline.check_can_start(empty_postgres, ALL_SHARDS)
            with ExitStack() as others:
                for _ in range(4):
                    others.enter_context(closing(Connection(empty_postgres)))
                waits(empty_postgres, "to spare")
                postgres_server.administer(f"ALTER {owner} CONNECTION LIMIT 4")
                waits(empty_postgres, "raise that CONNECTION LIMIT")
        finally:
            postgres_server.administer(f"ALTER {owner} CONNECTION LIMIT -1")


async def test_a_limit_must_cover_every_process(postgres_server, empty_postgres):
    postgres_server.administer(f"ALTER DATABASE {name_of(empty_postgres)} CONNECTION LIMIT 14")
    async with PostgresDatabase(empty_postgres, FIRST):
        would_wait, line = refusal(empty_postgres, SECOND)
        assert not would_wait and "needs 15 connections" in line and offline.examine(empty_postgres).running == [FIRST]


def test_shards_that_a_frozen_process_holds_are_waited_for(postgres, monkeypatch):
    monkeypatch.setattr(claims, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(claims, "HEARTBEAT_SECONDS", 0.05)
    with closing(Connection(postgres)) as frozen:
        claims.take(frozen, FIRST)
        waits(postgres, "already runs 0/2", FIRST)


@pytest.mark.usefixtures("postgres_server")  # It skips where there is no server.
def test_a_certificate_that_cannot_be_verified_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    with Server() as server:
        data, url = server.folder / "data", server.empty_database().text
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", "server.key"]
        command = ["openssl", "req", "-x509", *key, "-subj", "/CN=elsewhere", "-out", "server.crt"]
        subprocess.run(command, check=True, capture_output=True, cwd=data, **server.account)
        server.administer("ALTER SYSTEM SET ssl = on")
        server.crash()
        server.start()
        stops(PostgresUrl(f"{url}?sslmode=verify-full"), "add sslrootcert=FILE")
        stops(PostgresUrl(f"{url}?sslmode=verify-full&sslrootcert={data}/server.crt"), "is for another host")
        offline.check_can_start(PostgresUrl(f"{url}?sslmode=verify-ca&sslrootcert={data}/server.crt"), ALL_SHARDS)


@needs_pooler
@pytest.mark.parametrize(
    ("mode", "in_rotation", "backends"),
    [("transaction", 0, 1), ("transaction", 0, 4), ("transaction", 1, 2), ("transaction", 1, 4), ("statement", 0, 0)],
)
async def test_a_pooler_that_shares_sessions_is_refused(postgres_server, postgres, mode, in_rotation, backends):
    with Pooler(postgres_server, pool_mode=mode, server_round_robin=in_rotation) as pooler:
        url = pooler.url(postgres)
        with ExitStack() as clients:
            for db in [clients.enter_context(closing(Connection(url))) for _ in range(backends)]:
                db.run("BEGIN")
                clients.callback(db.roll_back)
        stops(url, "transaction pooler")
        with pytest.raises(StoreUnusable, match="transaction pooler"):
            await PostgresDatabase(url).__aenter__()
        with pytest.raises(StoreUnusable, match="transaction pooler"), offline.snapshot(url):
            pass
        assert run_sql(postgres, "SELECT 1 FROM pg_locks WHERE locktype = 'advisory'") == []


@needs_pooler
async def test_a_session_pooler_works_if_it_is_large_enough(postgres_server, postgres, monkeypatch):
    with Pooler(postgres_server, pool_mode="session") as pooler:
        url = pooler.url(postgres)
        stops(PostgresUrl(url.text.replace(PASSWORD, "wrong")), "refused the user or the password")
        for _ in range(2):
            offline.check_can_start(url, ALL_SHARDS)
            async with PostgresDatabase(url) as store:
                await store.write(lambda db: config.set_meta(db, "note", "x"), Lock())
                assert offline.examine(url).running == [ALL_SHARDS]
            await until(lambda: not offline.examine(postgres).running)
    monkeypatch.setitem(connection._DEFAULTS, "connect_timeout", "1")
    with Pooler(postgres_server, pool_mode="session", default_pool_size=5) as pooler:
        waits(pooler.url(postgres), "Raise its pool size")
