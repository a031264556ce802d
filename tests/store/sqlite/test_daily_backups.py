"""The folder of daily backups: what is kept, and what is never deleted."""

import os
import shutil
import stat
import sys
import time
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from bot.store import StoreDamaged, StoreUnusable
from bot.store.sqlite import daily_backups
from tests.cli.support import root_page, run_sql, zero_page
from tests.harness.support import exported

pytestmark = pytest.mark.usefixtures("first_format")

FIRST_DAY = date(2026, 3, 1)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "backups"


@pytest.fixture
def back_up(database, folder):
    return lambda day: daily_backups.make(database, folder, FIRST_DAY + timedelta(day), lambda _: None)


def test_the_last_seven_are_kept_in_private_and_no_other_file_is_touched(database, folder, back_up):
    first = back_up(0)
    names = ["monday.db", "blackjack-2020-01-01.db", "test-2020-01-01-0123abcd.db", "blackjack-2020-13-45-0123abcd.db"]
    others = {shutil.copy(first, folder / name) for name in names}
    (folder / f"{first.name}.x1y2.partial").touch()
    made = [back_up(day) for day in range(1, 10)]
    assert set(folder.iterdir()) == {*made[-7:], *others}
    assert exported(made[-1], "player") == exported(database, "player")
    if sys.platform != "win32":
        assert [stat.S_IMODE(each.stat().st_mode) for each in (folder, made[-1])] == [0o700, 0o600]


def test_a_damaged_database_pushes_out_nothing(database, folder, back_up):
    good = {back_up(day) for day in range(7)}
    zero_page(database, root_page(database, "seats"))
    with pytest.raises(StoreDamaged):
        back_up(100)
    assert set(folder.iterdir()) == good


@pytest.mark.slow
def test_a_database_with_no_players_pushes_out_only_its_like(database, folder, back_up):
    good = {back_up(day) for day in range(7)}
    run_sql(database, 'UPDATE accounts SET "user" = NULL')
    empty = [back_up(day) for day in range(100, 109)]
    assert set(folder.iterdir()) == {*good, *empty[-7:]}


@pytest.mark.slow
def test_the_backups_of_an_earlier_database_stay_for_their_30_days(database, folder, back_up):
    earlier = back_up(0)
    run_sql(database, "UPDATE meta SET value = x'0123' WHERE key = 'hash_key'")
    for day in range(21, 30):
        back_up(day)
    assert earlier.exists()
    back_up(30)
    assert not earlier.exists() and len(list(folder.iterdir())) == 7


def test_a_backup_that_would_fit_is_not_made_if_it_would_fill_the_disk(database, folder, back_up, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10 * database.stat().st_size))
    with pytest.raises(StoreUnusable, match="no room"):
        back_up(0)
    assert list(folder.iterdir()) == []


def test_our_bak_files_are_deleted_within_30_days(database, tmp_path):
    def aged(days, *endings):
        files = {tmp_path / f"blackjack.db{ending}" for ending in endings}
        for file in files:
            file.touch()
            os.utime(file, (time.time() - days * 86_400,) * 2)
        return files

    replaced = ".replaced-2026-03-01-120000.bak"
    expired = aged(29.1, ".format-1.bak", ".damaged.bak", replaced, f"{replaced}-wal", ".x1y2.partial")
    kept = aged(28, ".format-2.bak") | aged(400, "", ".bak", ".mine.bak", ".lock", ".transferred")
    assert set(daily_backups.delete_expired_copies(database)) == expired
    assert set(tmp_path.iterdir()) == kept
