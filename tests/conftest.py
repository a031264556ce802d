import io
import logging
import os
import sqlite3
import sys
from contextlib import closing
from typing import NamedTuple

import pytest
from hypothesis import settings

from bot.cli import main
from tests.club import Club, make_bot
from tests.support import DATA, Stacker, faults_in

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture
def database(tmp_path):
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
    monkeypatch.setattr("bot.discord_ui.reply.SHED_PICTURE_AFTER_SECONDS", 60)  # A slow machine is no overload.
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
def cli(tmp_path, monkeypatch, capsys):
    """Runs the program in a scratch folder, with none of the host's settings."""
    monkeypatch.chdir(tmp_path)
    for key in [key for key in os.environ if key.startswith(("DISCORD_", "BLACKJACK_"))]:
        monkeypatch.delenv(key)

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
