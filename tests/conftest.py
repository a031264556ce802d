import gc
import io
import logging
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from bot.cli import main
from bot.store.postgres.url import PostgresUrl
from bot.store.sqlite import schema
from tests.harness import quick_schema, simcord_tuning
from tests.harness.club import Club, make_bot
from tests.harness.postgres import Server, why_no_server
from tests.harness.support import DATA, Stacker, faults_in

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
simcord_tuning.apply()
schema.migrate = quick_schema.migrate


def pytest_collection_finish():
    """All that is loaded by now stays, so the garbage collector need not look through it again and again."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)


def pytest_addoption(parser):
    parser.addoption("--all-postgres", action="store_true", help="Run every test of a command on both engines.")
    parser.addoption("--sheets", help="The folder into which tests/screens draws what it sees.")
    parser.addoption("--language", default="en-US", help="Discord's code for the language of those sheets.")
    parser.addoption("--captions", default="", help="A pattern for the screens to draw. By default, all.")


def pytest_generate_tests(metafunc):
    """Runs a test on both engines if it is marked so. `--all-postgres`, which is slow, adds every command's."""
    test, of_commands = metafunc.definition, Path(__file__).with_name("cogs")
    can_be_added = test.path.is_relative_to(of_commands) and not test.get_closest_marker("sqlite_only")
    is_added = metafunc.config.getoption("all_postgres") and can_be_added and "club" in metafunc.fixturenames
    if is_added or test.get_closest_marker("both_engines"):
        is_slow = test.path.is_relative_to(of_commands)  # The simulation runs the commands on PostgreSQL more cheaply.
        on_postgres = pytest.param("postgres", marks=[pytest.mark.slow] if is_slow else [])
        metafunc.parametrize("database", ["sqlite", on_postgres], indirect=True)


def pytest_collection_modifyitems(items):
    """The long tests of real processes go first, so that no worker is left alone with one at the end."""
    items.sort(key=lambda item: not item.nodeid.startswith(("tests/test_release", "tests/process")))


@pytest.fixture(scope="session")
def postgres_server():
    """Each worker has its own, so a test may crash it, if it starts it again."""
    if reason := why_no_server():
        pytest.skip(reason)
    with Server() as server:
        yield server


@pytest.fixture
def postgres(postgres_server):
    """The URL of a database with the bot's tables, and no rows."""
    return postgres_server.emptied_database()


@pytest.fixture
def empty_postgres(postgres_server):
    """The URL of a new database, with no tables."""
    url = postgres_server.empty_database()
    yield url
    postgres_server.drop(url)


@pytest.fixture
def database(request, tmp_path):
    if getattr(request, "param", "sqlite") == "postgres":
        return request.getfixturevalue("postgres")
    return tmp_path / "blackjack.db"


@pytest.fixture
def stacker():
    return Stacker()


@pytest.fixture
def simcord_bot(database, stacker):
    return make_bot(database, stacker)


@pytest.fixture
async def club(simcord_env, database, stacker, caplog, monkeypatch):
    """Every test that uses it ends with an audit, and fails if an error was logged."""
    monkeypatch.setattr("bot.discord_ui.deadlines.DROP_PICTURE_SECONDS", 60)  # A slow machine is no overload.
    club = Club(simcord_env, database, stacker)
    await simcord_env.settle()
    yield club
    await simcord_env.bot.close()
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []
    assert faults_in(database) == []


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    def fails(self, status, words):
        assert (self.status, len(self.err.splitlines())) == (status, 1)
        assert words in self.err
        return True


@pytest.fixture
def cli(request, tmp_path, monkeypatch, capsys):
    """Runs the program in a scratch folder, with none of the host's settings."""
    monkeypatch.chdir(tmp_path)
    for key in [key for key in os.environ if key.startswith(("DISCORD_", "BLACKJACK_"))]:
        monkeypatch.delenv(key)
    if "database" in request.fixturenames and isinstance(url := request.getfixturevalue("database"), PostgresUrl):
        monkeypatch.setenv("BLACKJACK_DB", url.text)

    def run(*args, stdin=b""):
        monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin))
        )
        with pytest.raises(SystemExit) as stopped:
            main([str(each) for each in args])
        return Ran(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def first_format(database):
    """A database as format 1 wrote it. Never regenerate this file: add another for each new format."""
    with closing(sqlite3.connect(database)) as db:
        db.executescript((DATA / "format-1.sql").read_text() + "PRAGMA journal_mode = WAL;")
    return database
