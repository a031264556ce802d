import io
import sys

import pytest

from bot.cli import main
from bot.cli.offline import transaction
from bot.service.management import servers
from tests.harness.support import exported


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def guild(first_format):
    return next(int(player["guild"]) for player in exported(first_format, "player") if player["guild"])


def players_in(database, guild):
    return sum(player["guild"] == str(guild) for player in exported(database, "player"))


def test_a_server_that_the_bot_has_not_left_needs_force(cli, database, guild):
    before = cli("export")
    assert cli("purge", guild).fails(1, "--force") and cli("export") == before
    assert cli("purge", guild, "--force").status == 0 and players_in(database, guild) == 0


@pytest.mark.parametrize(("answer", "status"), [("y\n", 0), ("n\n", 1), ("\n", 1), ("", 130)])
def test_on_a_terminal_it_says_what_it_will_do_and_asks(cli, database, guild, monkeypatch, capsys, answer, status):
    with transaction(database) as tx:
        servers.note_departure(tx, guild)
    players = players_in(database, guild)
    monkeypatch.setattr(sys, "stdin", Terminal(answer))
    with pytest.raises(SystemExit) as stopped:
        main(["purge", str(guild)])
    assert f"Players: {players}. It cannot be undone." in capsys.readouterr().out
    assert (stopped.value.code, players_in(database, guild)) == (status, players if status else 0)
