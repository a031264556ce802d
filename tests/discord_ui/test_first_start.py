"""An empty database is refused if, and only if, the bot has run before."""

import shutil
from types import SimpleNamespace

import pytest

from bot.discord_ui import first_start
from bot.store import StoreUnusable, databases
from tests.harness.postgres import PASSWORD


class Tree:
    """Our commands, and those that Discord has for each server, or with None for all."""

    def __init__(self, synced, meanwhile=None):
        self._synced, self._meanwhile = synced, meanwhile

    def get_command(self, name):
        return name in ("blackjack", "blackjack-admin")

    async def fetch_commands(self, guild):
        if self._meanwhile:
            await self._meanwhile()
        return [SimpleNamespace(name=name) for name in self._synced.get(guild and guild.id, [])]


@pytest.fixture(params=["missing file", "no bytes", "postgres"])
def empty(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("empty_postgres")
    if request.param == "no bytes":
        (tmp_path / "blackjack.db").touch()
    return tmp_path / "blackjack.db"


async def test_it_is_refused_only_if_discord_has_our_commands_where_they_would_go(empty):
    await first_start.check_is_first(Tree({None: ["ping"]}), None, empty, None)
    await first_start.check_is_first(Tree({None: ["blackjack"]}), 1001, empty, None)
    for guild in (None, 1001):
        with pytest.raises(StoreUnusable, match="BLACKJACK_START_EMPTY=yes") as refusal:
            await first_start.check_is_first(Tree({guild: ["blackjack"]}), guild, empty, None)
        assert databases.at(empty).full_name in str(refusal.value) and PASSWORD not in str(refusal.value)
    assert databases.at(empty).is_empty()


async def test_a_first_start_that_has_made_its_tables_is_no_reason_to_refuse(empty):
    """It may be this host's, killed after the sync, or that of another process which starts at the same time."""

    async def start():
        async with databases.at(empty).for_bot():
            pass

    await first_start.check_is_first(Tree({None: ["blackjack"]}, meanwhile=start), None, empty, None)
    await first_start.check_is_first(Tree({None: ["blackjack"]}), None, empty, None)
    assert not databases.at(empty).is_empty()


@pytest.mark.parametrize(
    ("name", "refused"),
    [
        ("backups/blackjack-2026-03-01-0123abcd.db", True),
        ("backups/monday.db", True),
        ("blackjack.db.format-1.bak", True),
        ("blackjack.db-wal", True),
        ("backups/another_bot-2026-03-01-0123abcd.db", False),
    ],
)
def test_a_copy_that_lies_there_shows_an_earlier_run(first_format, tmp_path, cli, name, refused):
    (tmp_path / "backups").mkdir()
    (tmp_path / "backups" / "notes.txt").write_text("This is no backup. " * 100)
    shutil.move(first_format, tmp_path / name)
    assert (f"FIX  Database: There is no data in {first_format}" in cli("doctor").out) is refused
    assert not first_format.exists() and (tmp_path / name).exists()
