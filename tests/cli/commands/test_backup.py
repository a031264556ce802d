import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.cli.offline import transaction
from bot.service.game import damage
from bot.store import DamagedRound, StoreUnusable
from bot.store.sqlite import copies, files
from tests.cli.support import ask, root_page, run_sql, zero_page
from tests.harness.support import exported


def copies_in(folder):
    return [file.name for file in folder.glob("copy*")]


def test_a_backup_is_one_file_with_no_log(cli, first_format, tmp_path):
    ran = cli("backup", "copy.db")
    assert ran.status == 0 and "sound" in ran.out
    assert copies_in(tmp_path) == ["copy.db"]
    assert ask("copy.db", "PRAGMA journal_mode") == "delete"
    assert exported(tmp_path / "copy.db", "round") == exported(first_format, "round")


def test_no_zeroed_page_gets_into_a_backup(cli, first_format, tmp_path):
    sound = first_format.read_bytes()
    for page in range(1, ask(first_format, "PRAGMA page_count") + 1):
        first_format.write_bytes(sound)
        zero_page(first_format, page)
        assert cli("backup", "copy.db").fails(1, "is damaged")
        assert copies_in(tmp_path) == []


@pytest.mark.parametrize(
    ("sql", "words"),
    [
        ("UPDATE rounds SET cards = '' WHERE id = 2", "Round 2"),
        ("UPDATE rounds SET decisions = 'junk' WHERE id = 3", "Round 3"),
        ("UPDATE accounts SET chips = chips + 1 WHERE id = 1", "Account 1"),
        ("UPDATE rounds SET cards = CAST(x'410aff' AS TEXT) WHERE id = 1", "is damaged"),
        ("ALTER TABLE rounds RENAME seeds TO seedz", "no such column"),
        (
            "PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = 'CREATE ' || x'ff' WHERE name = 'meta'",
            "is damaged",
        ),
    ],
)
def test_wrong_contents_are_not_backed_up(cli, first_format, tmp_path, sql, words):
    run_sql(first_format, sql)
    assert cli("backup", "copy.db").fails(1, words)
    assert copies_in(tmp_path) == []


def test_an_index_that_disagrees_with_its_table_is_found(cli, first_format):
    """The audit's own quick check does not look for this."""
    run_sql(
        first_format,
        """CREATE INDEX extra ON accounts (chips); PRAGMA writable_schema = ON;
           UPDATE sqlite_schema SET sql = 'CREATE INDEX extra ON accounts (user)' WHERE name = 'extra';""",
    )
    assert cli("backup", "copy.db").fails(1, "integrity check")


def test_the_copy_before_a_migration_is_made_despite_damage(first_format, tmp_path):
    zero_page(first_format, root_page(first_format, "rounds"))
    copies.backup(first_format, tmp_path / "copy.db")
    assert files.stored_version(tmp_path / "copy.db") == 1


def test_a_round_that_is_set_aside_is_named_and_stops_no_backup(cli, first_format):
    round_id = ask(first_format, "SELECT max(id) FROM rounds WHERE finished IS NULL")
    run_sql(first_format, f"UPDATE rounds SET decisions = 'junk' WHERE id = {round_id}")
    with transaction(first_format) as tx:
        damage.put_aside(tx, DamagedRound(round_id, "cannot be read"))
    for ran in (cli("backup", "copy.db"), cli("restore", "copy.db")):
        assert ran.status == 0 and f"refund {round_id}" in ran.out


def test_with_no_room_the_target_is_named(cli, first_format, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4_096))
    ran = cli("backup", "copy.db")
    assert ran.fails(78, "no room for copy.db") and "blackjack.db" not in ran.err and copies_in(tmp_path) == []


def test_a_disk_that_fills_during_the_copy_is_not_blamed_on_the_database(cli, first_format, tmp_path):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, limits[1]))
    try:
        with pytest.raises(StoreUnusable, match=r"Cannot write to copy\.db") as failure:
            copies.backup(first_format, Path("copy.db"))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "blackjack.db" not in str(failure.value) and copies_in(tmp_path) == []


@pytest.mark.parametrize("other", ["copy.db", "copy-2.db"])
def test_two_backups_at_once_both_work(first_format, tmp_path, other):
    copies.backup(first_format, tmp_path / "copy.db", lambda _: copies.backup(first_format, tmp_path / other))
    assert sorted(copies_in(tmp_path)) == sorted({"copy.db", other})
    assert exported(tmp_path / "copy.db", "round") == exported(tmp_path / other, "round") != []
