import re
from pathlib import Path

import pytest

from bot.cli import config, env_file
from tests.harness.support import ROOT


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
        "DISCORD_TOKEN\xa0=\xa0a.b-c # José".encode(),
        "OTHER=José\nDISCORD_TOKEN=a.b-c # José".encode("cp1252"),
        "DISCORD_TOKEN=a.b-c\n".encode("utf-32"),
        "DISCORD_TOKEN=a.b-c\n".encode("utf-16") + b"\n",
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
    assert env_file.parse_env(f"BLACKJACK_DB={quote}{path}{quote}".encode()) == {"BLACKJACK_DB": path}


def test_the_environment_wins(cli, monkeypatch):
    Path(".env").write_text("BLACKJACK_DB=file.db")
    monkeypatch.setenv("BLACKJACK_DB", "environment.db")
    assert config.load().database.name == "environment.db"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_path_keeps_its_accents(encoding):
    assert env_file.parse_env("BLACKJACK_DB=José.db # é".encode(encoding)) == {"BLACKJACK_DB": "José.db"}


@pytest.mark.parametrize("setting", ["BLACKJACK_DB=José.db", "DISCORD_TOKEN=“a.b-c”", "DISCORD_TOKEN\xa0= a.b-c"])
def test_a_setting_in_another_encoding_is_not_guessed_at(cli, setting):
    Path(".env").write_bytes(f"# é\n\n{setting}\n".encode("cp1252"))
    ran = cli("run")
    assert ran.fails(78, "Line 3 of .env") and "Save the file as UTF-8" in ran.err and "a.b-c" not in ran.err


def test_the_file_that_the_systemd_unit_hands_over_is_read(cli, tmp_path, monkeypatch):
    unit = (ROOT / "deploy" / "blackjack-bot.service").read_text()
    assert not re.search("(?m)^Environment", unit)
    credential = tmp_path / re.search("(?m)^LoadCredential=([^:]+):/etc/blackjack-bot.env$", unit)[1]
    credential.write_text("export DISCORD_TOKEN=a.b-c\n")
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(tmp_path))
    assert config.load().token == "a.b-c"

    credential.write_text('DISCORD_TOKEN="a.b-c\n')
    ran = cli("run")
    assert ran.fails(78, "Line 1 of blackjack-bot.env") and "a.b-c" not in ran.err


def test_a_path_that_the_locale_cannot_spell_is_refused(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(config.ConfigError, match="PYTHONUTF8"):
        patch.setattr("os.fsencode", lambda name: name.encode("ascii"))
        config.from_values({"BLACKJACK_DB": "José.db"})
