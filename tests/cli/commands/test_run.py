from pathlib import Path

import pytest

from tests.cli.support import run_sql


def test_no_token_says_how_to_get_one(cli):
    assert cli().fails(78, "blackjack-bot demo")
    Path(".env.txt").touch()
    assert cli("run").fails(78, "rename it to .env")
    assert cli("doctor").status == 78


def sqlite_file(script):
    run_sql("blackjack.db", script)


def nothing():
    pass


@pytest.mark.parametrize(
    ("line", "prepare", "words"),
    [
        ("", lambda: Path("blackjack.db").write_text("my notes " * 50), "not a database"),
        ("", lambda: sqlite_file("PRAGMA journal_mode = WAL; PRAGMA user_version = 999"), "newer release"),
        ("", lambda: sqlite_file("CREATE TABLE recipes (x)"), "another program's"),
        ("", lambda: Path("blackjack.db").mkdir(), "is a folder"),
        ("BLACKJACK_DB=missing/blackjack.db", nothing, "Create its folder"),
        ("BLACKJACK_DB=.env/blackjack.db", nothing, "Cannot write"),
        (r"BLACKJACK_DB=\\server\share\blackjack.db", nothing, "network share"),
        (r"BLACKJACK_DB=\\?\UNC\server\share\blackjack.db", nothing, "network share"),
        ("BLACKJACK_TEST_GUILD=my server", nothing, "in digits"),
        ("BLACKJACK_LOG_LEVEL=loud", nothing, "must be one of"),
        ("BLACKJACK_DATABASE=x", nothing, "is not a setting"),
        ("BLACKJACK_BACKUPS=no", nothing, "or off"),
        ("BLACKJACK_BACKUPS=s3://bucket", nothing, "path of a folder"),
        ("BLACKJACK_START_EMPTY=maybe", nothing, "must be yes"),
        ('\nOTHER="unclosed', nothing, "Line 3"),
        ("a.secret.token", nothing, "in front of it"),
        ("DISCORD_TOKEN=two words", nothing, "Copy it again"),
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
