import os
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from bot.discord_ui import first_start
from bot.store import StoreUnusable, databases
from bot.store.sqlite import files
from tests.cli.support import ask, root_page, run_sql, zero_page
from tests.harness.support import DATA, faults_in

NOTE = "SELECT coalesce(max(value), 'monday') FROM meta WHERE key = 'note'"


@pytest.fixture
def crashed(cli, first_format, tmp_path):
    """A backup from Monday, and a database whose Friday is only in its log."""
    assert cli("backup", "monday.db").status == 0
    with closing(sqlite3.connect(first_format)) as db:
        db.executescript("INSERT INTO meta VALUES ('note', 'friday')")
        left = {file: file.read_bytes() for file in (first_format, *files.logs_of(first_format))}
    for file, contents in left.items():
        file.write_bytes(contents)
    files.beside(first_format, ".lock").touch()
    return first_format


def test_the_backup_is_put_in_place_and_the_old_database_is_kept_whole(cli, crashed, tmp_path):
    backup = Path("monday.db")
    backup.chmod(0o644)
    os.utime(crashed, (0, 0))
    before, ran = backup.read_bytes(), cli("restore", backup)
    (kept,) = tmp_path.glob("*.replaced-*.bak")
    assert ran.status == 0 and str(kept) in ran.out and kept.stat().st_mtime > 0
    assert stat.S_IMODE(crashed.stat().st_mode) == 0o600 and backup.read_bytes() == before
    assert (ask(crashed, NOTE), ask(kept, NOTE)) == ("monday", "friday")

    assert cli("restore", kept).status == 0
    assert ask(crashed, NOTE) == "friday" and len(list(tmp_path.glob("*.replaced-*.bak"))) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    "spoil",
    [
        Path.unlink,
        lambda file: file.write_bytes(b""),
        lambda file: file.write_bytes(b"junk" * 5_000),
        lambda file: file.write_bytes(file.read_bytes()[:5_000]),
        lambda file: shutil.copy("monday.db", file),
        lambda file: zero_page(file, root_page(file, "seats")),
        lambda file: run_sql(file, "PRAGMA user_version = 999"),
    ],
    ids=["missing", "no bytes", "junk", "cut short", "mixture", "lost page", "newer"],
)
def test_it_works_whatever_state_the_database_is_in(cli, crashed, spoil):
    spoil(crashed)
    assert cli("restore", "monday.db").status == 0
    assert ask(crashed, NOTE) == "monday" and faults_in(crashed) == []


def test_a_plain_copy_is_restored_with_its_own_log(cli, crashed):
    shutil.copy(crashed, "plain.db")
    shutil.copy(f"{crashed}-wal", "plain.db-wal")
    assert cli("restore", "plain.db").status == 0 and ask(crashed, NOTE) == "friday"


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_released_format_is_restored_as_it_is(cli, database, version):
    run_sql("old.db", (DATA / f"format-{version}.sql").read_text("utf-8"))
    assert cli("restore", "old.db").status == 0
    assert files.stored_version(database) == version and faults_in(database) == []


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (Path.unlink, "no file"),
        (lambda file: file.write_bytes(b""), "not a backup"),
        (lambda file: file.write_bytes(b"PGDMP" * 100), "not a backup"),
        (lambda file: (file.unlink(), run_sql(file, "CREATE TABLE recipes (x)")), "not a backup"),
        (lambda file: run_sql(file, "PRAGMA user_version = 999"), "newer release"),
        (lambda file: file.write_bytes(file.read_bytes()[:20_000]), "is damaged"),
        (lambda file: zero_page(file, root_page(file, "seats")), "is damaged"),
        (lambda file: run_sql(file, "UPDATE accounts SET chips = chips + 1"), "is damaged"),
    ],
)
def test_a_bad_backup_changes_nothing(cli, crashed, tmp_path, spoil, words):
    spoil(Path("monday.db"))
    names = set(tmp_path.iterdir())
    assert cli("restore", "monday.db").fails(1, words)
    assert set(tmp_path.iterdir()) == names and ask(crashed, NOTE) == "friday"


def test_another_programs_database_is_never_replaced(cli, crashed, monkeypatch):
    run_sql("recipes.db", "CREATE TABLE recipes (x)")
    monkeypatch.setenv("BLACKJACK_DB", "recipes.db")
    assert cli("restore", "monday.db").fails(78, "another program's")


async def test_the_bot_must_be_stopped(cli, crashed):
    async with databases.at(crashed).for_bot():
        assert cli("restore", "monday.db").fails(78, "Stop it first")


@pytest.mark.slow
@pytest.mark.parametrize("steps", range(5))
def test_a_restore_that_is_cut_short_loses_nothing_and_can_be_repeated(cli, crashed, tmp_path, monkeypatch, steps):
    done = []

    def counted(change):
        def step(file, *args, **kwargs):
            if file.exists() and len(done) >= steps:
                raise KeyboardInterrupt
            done.extend([file] * file.exists())
            return change(file, *args, **kwargs)

        return step

    with monkeypatch.context() as dying:  # From then on nothing is renamed or deleted, as after a kill.
        dying.setattr(Path, "replace", counted(Path.replace))
        dying.setattr(Path, "unlink", counted(Path.unlink))
        assert cli("restore", "monday.db").status == 130
    if databases.at(crashed).is_empty():
        with pytest.raises(StoreUnusable, match="restore"):
            first_start.check_no_copies(crashed, None)
    assert cli("restore", "monday.db").status == 0 and ask(crashed, NOTE) == "monday"
    assert [ask(kept, NOTE) for kept in tmp_path.glob("*.replaced-*.bak")] == ["friday"]


def test_on_postgresql_it_says_what_to_do(cli, monkeypatch):
    monkeypatch.setenv("BLACKJACK_DB", "postgresql://bot:hunter2@127.0.0.1:1/blackjack")
    ran = cli("restore", "monday.dump")
    assert ran.fails(78, "pg_restore") and "hunter2" not in ran.err
