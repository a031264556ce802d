"""The host's commands and settings, with PostgreSQL."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli import config
from bot.service.game import solo
from bot.store import DamagedRound
from bot.store.shards import Shards
from tests.harness.postgres import PASSWORD, name_of, programs, run_sql
from tests.store.postgres.support import FIRST, IN_FIRST, caller, open_hand, process

URL = f"postgresql://dealer:{PASSWORD}@127.0.0.1/casino"


@pytest.fixture
def run(cli, monkeypatch):
    """`run`, with these settings. It must fail before it gets as far as Discord."""
    monkeypatch.setattr("bot.cli.hosting.host", None)

    def with_settings(*lines):
        Path(".env").write_text("\n".join(["DISCORD_TOKEN=secret.token", *lines]))
        ran = cli("run")
        assert "hunter" not in (ran.out + ran.err).lower() and "zq" not in (ran.out + ran.err).lower()
        return ran

    return with_settings


@pytest.fixture
def played(postgres, cli, monkeypatch):
    """One finished round, and an open hand."""

    async def play():
        async with process(postgres) as runner:
            ann, ben = caller(IN_FIRST), caller(IN_FIRST, user=8)
            await runner.write(ann.lock, solo.start, ann, solo.DealRequest(limit=17))
            await runner.write(ben.lock, open_hand, ben)

    asyncio.run(play())
    monkeypatch.setenv("BLACKJACK_DB", postgres.text)
    return postgres


@pytest.mark.parametrize(("text", "shards"), [("0-3/8", (0, 3, 8)), ("1/2", (1, 1, 2)), ("4 - 7 / 8", (4, 7, 8))])
def test_shards_are_read(text, shards):
    settings = config.from_values({"BLACKJACK_DB": URL, "BLACKJACK_SHARDS": text})
    assert settings.shards == Shards(*shards) and PASSWORD not in f"{settings} {settings.database}"


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["BLACKJACK_SHARDS=0/2"], "needs PostgreSQL"),
        *(
            ([f"BLACKJACK_DB={URL}", f"BLACKJACK_SHARDS={each}"], "like 0-3/8")
            for each in ("2/2", "3-1/8", "0/0", "4", "-1/2", "0,1/2", "٠/٢")
        ),
        ([f"BLACKJACK_DB={URL}", "BLACKJACK_SHARDS=0-99999/100000"], "Give fewer"),
        *(
            ([f"BLACKJACK_METRICS={each}"], "like 127.0.0.1:9100")
            for each in ("9100", ":9100", "a:0", "a:70000", "a b:1")
        ),
        ([f"BLACKJACK_DB:{URL}"], "is not a setting"),
    ],
)
def test_a_bad_setting_is_one_line(run, lines, words):
    assert run(*lines).fails(78, words)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://dealer:hunter@Zq@127.0.0.1/casino",
        "postgresql://dealer:hunter/Zq@127.0.0.1/casino",
        "postgresql://dealer:hunter%Zq@127.0.0.1/casino",
        "postgresql://dealer:hunter%ffZq@127.0.0.1/casino",
        "postgresql://dealer:hunter Zq@127.0.0.1/casino",
        "postgresql://127.0.0.1:hunterZq/casino",
        "postgresql://dealer:hunterZq@[::1/casino",
        "postgresql://127.0.0.1?password=hunter@Zq",
        "postgresql://127.0.0.1/casino?password=hunter&Zq",
        "postgresql://127.0.0.1/casino?password=hunter&Zq=1",
        "postgresql:/dealer:hunterZq@127.0.0.1/casino",
        "postgresql+psycopg://dealer:hunterZq@127.0.0.1/casino",
        "mysql://dealer:hunterZq@127.0.0.1/casino",
        "dealer:hunterZq@127.0.0.1/casino",
        "host=127.0.0.1 password=hunterZq",
    ],
)
def test_a_malformed_url_is_never_shown(run, cli, url):
    assert run(f"BLACKJACK_DB={url}").fails(78, "cannot be read")
    Path(".env").unlink()
    for args in ([url], ["transfer", url, url], ["backup", url], ["audit", f"--db={url}"]):
        ran = cli(*args)
        assert ran.status == 2 and "hunter" not in ran.err


def test_a_missing_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert run(f"BLACKJACK_DB={URL}").fails(78, '".[postgres]"')


def test_sqlite_loads_neither_the_driver_nor_the_metrics():
    code = """import sys, pathlib, bot.cli.hosting, bot.cli.doctor
bot.cli.hosting.BlackjackBot(pathlib.Path("unopened.db"))
print([name for name in ("psycopg", "prometheus_client") if name in sys.modules])"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_database_that_cannot_be_used_is_one_line(run, postgres_server, empty_postgres):
    name = name_of(empty_postgres)

    def fails(url, words):
        return run(f"BLACKJACK_DB={url}").fails(78, words)

    assert fails(f"{empty_postgres.text}?pgbouncer=true", "transaction pooler")
    assert fails(f"{empty_postgres.text}?schema=public", "option schema is not")
    assert fails(f"{empty_postgres.text}?sslmode=on", "invalid sslmode")
    assert fails(f"{empty_postgres.text}?connect_timeout=soon", "connect_timeout")
    assert fails(f"{empty_postgres.text}?options=-cspeed%3D1", "unrecognized configuration parameter")
    assert fails(f"{empty_postgres.text}?sslmode=verify-full", "asks for encryption")
    assert fails(empty_postgres.text.replace(PASSWORD, f"{PASSWORD}x"), "refused the user or the password")
    assert fails(f"postgres://dealer@127.0.0.1:{postgres_server.port}/{name}?password=hunter", "the password")
    assert fails(postgres_server.url("misspelt").text, "createdb")
    assert fails(f"{empty_postgres.text}?options=-cdefault_transaction_read_only%3Don", "read-only")
    run_sql(empty_postgres, "CREATE TABLE recipes (x INTEGER)")
    assert fails(empty_postgres.text, "another program's")
    postgres_server.administer("DROP TABLE recipes; REVOKE CREATE ON SCHEMA public FROM pg_database_owner", name)
    assert fails(empty_postgres.text, "may not make tables")


async def test_doctor_lists_the_processes_and_finds_a_range_that_clashes(played, cli, monkeypatch):
    async def doctor(shards):
        monkeypatch.setenv("BLACKJACK_SHARDS", shards)
        return (await asyncio.to_thread(cli, "doctor")).out

    async with process(played, FIRST):
        report = await doctor("1/2")
        assert "answers (format" in report and "running: 0/2" in report and "No process runs 1 of the 2" in report
        assert "fsync off" in report and PASSWORD not in report
        assert "FIX  Shards:   BLACKJACK_SHARDS is 1/3" in await doctor("1/3")


def test_export_verifies_and_audit_finds_a_fault(played, cli):
    assert cli("verify", stdin=cli("export").out).status == 0 and "The books balance" in cli("audit").out
    run_sql(played, """UPDATE accounts SET chips = chips + 5 WHERE "user" = 7""")
    ran = cli("audit")
    assert ran.status == 1 and "but the ledger gives" in ran.out


def test_a_damaged_round_is_named_and_refunded(played, cli):
    ((round_id,),) = run_sql(played, "UPDATE rounds SET cards = 'junk' WHERE finished IS NULL RETURNING id")
    assert f"refund {round_id}" in cli("doctor").out
    assert "Returned 10 " in cli("refund", round_id).out and cli("audit").status == 0


async def test_purge_waits_for_every_process_to_stop(played, cli):
    async with process(played, FIRST):
        assert cli("purge", IN_FIRST).fails(78, "Stop it first")
    assert (
        cli("purge", IN_FIRST, "--force").status == 0
        and '"player"' not in cli("export").out
        and cli("audit").status == 0
    )


def test_a_backup_restores(played, empty_postgres, cli, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert cli("backup", "monday.dump").fails(78, "pg_dump")
    monkeypatch.setenv("PATH", os.fspath(programs()))
    ran, export = cli("backup", "monday.dump"), cli("export").out
    assert ran.status == 0 and PASSWORD not in ran.out and Path("monday.dump").stat().st_mode & 0o077 == 0
    subprocess.run(["pg_restore", "--single-transaction", "-d", empty_postgres.text, "monday.dump"], check=True)

    monkeypatch.setenv("BLACKJACK_DB", empty_postgres.text)
    assert cli("export").out == export
    run_sql(empty_postgres, "UPDATE accounts SET chips = 1")
    assert cli("backup", "tuesday.dump").fails(1, "No backup was made") and not list(Path().glob("tuesday*"))


def test_a_backup_is_made_while_a_round_is_set_aside(played, cli, monkeypatch):
    ((round_id,),) = run_sql(played, "UPDATE rounds SET cards = 'junk' WHERE finished IS NULL RETURNING id")

    async def meet_it():
        async with process(played) as runner:
            await runner.set_aside(DamagedRound(round_id, "its cards cannot be read"))

    asyncio.run(meet_it())
    monkeypatch.setenv("PATH", os.fspath(programs()))
    ran = cli("backup", "monday.dump")
    assert ran.status == 0 and f"Round {round_id}" in ran.out and Path("monday.dump").read_bytes()[:5] == b"PGDMP"
