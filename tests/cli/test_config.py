import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import config


@pytest.mark.parametrize(
    "saved",
    [
        *(
            "# é\r\nDISCORD_TOKEN=a.b-c\r\n".encode(each)
            for each in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
        ),
        b'export DISCORD_TOKEN = "a.b-c"  # mine',
        b"  discord_token='Bot a.b-c '",
        "DISCORD_TOKEN=“a.b-c”".encode(),
        b"DISCORD_TOKEN=Bot a.b-c\rOTHER=1\r",
    ],
)
def test_env_is_read_as_people_save_it(cli, monkeypatch, saved):
    monkeypatch.setenv("DISCORD_TOKEN", "")
    Path(".env").write_bytes(saved)
    assert config.load().token == "a.b-c"
    assert "a.b-c" not in repr(config.load())


@pytest.mark.parametrize("quote", ["", '"', "'"])
def test_a_windows_path_keeps_its_backslashes(quote):
    path = r"C:\new\bot\${x}\table.db"
    assert config.parse_env(f"BLACKJACK_DB={quote}{path}{quote}".encode()) == {"BLACKJACK_DB": path}


def test_the_environment_wins(cli, monkeypatch):
    Path(".env").write_text("BLACKJACK_DB=file.db")
    monkeypatch.setenv("BLACKJACK_DB", "environment.db")
    assert config.load().database.name == "environment.db"


def test_no_token_says_how_to_get_one(cli):
    assert cli().fails(78, "blackjack-bot demo")
    Path(".env.txt").touch()
    assert cli("run").fails(78, "rename it to .env")
    assert cli("doctor").status == 78


def sqlite_file(script):
    with closing(sqlite3.connect("blackjack.db")) as db:
        db.executescript(script)


@pytest.mark.parametrize(
    ("line", "prepare", "words"),
    [
        ("", lambda: Path("blackjack.db").write_text("my notes " * 50), "not a database"),
        ("", lambda: sqlite_file("PRAGMA journal_mode = WAL; PRAGMA user_version = 999"), "newer release"),
        ("", lambda: sqlite_file("CREATE TABLE recipes (x)"), "another program's"),
        ("", lambda: Path("blackjack.db").mkdir(), "is a folder"),
        ("BLACKJACK_DB=missing/blackjack.db", int, "Create its folder"),
        ("BLACKJACK_DB=.env/blackjack.db", int, "Cannot write"),
        ("BLACKJACK_TEST_GUILD=my server", int, "in digits"),
        ("BLACKJACK_LOG_LEVEL=loud", int, "must be one of"),
        ("BLACKJACK_DATABASE=x", int, "is not a setting"),
        ('\nOTHER="unclosed', int, "Line 3"),
        ("a.secret.token", int, "in front of it"),
        ("DISCORD_TOKEN=two words", int, "Copy it again"),
    ],
)
def test_a_bad_set_up_is_one_line_and_changes_nothing(cli, tmp_path, monkeypatch, line, prepare, words):
    monkeypatch.setattr("bot.cli.hosting.host", None)  # Getting as far as Discord is a failure.
    Path(".env").write_text(f"DISCORD_TOKEN=secret.token\n{line}")
    prepare()
    before = {file: file.is_file() and file.read_bytes() for file in tmp_path.iterdir()}
    ran = cli("run")
    assert ran.fails(78, words) and "secret.token" not in ran.err
    assert {file: file.is_file() and file.read_bytes() for file in tmp_path.iterdir()} == before
