"""When backups are made, and how a failure shows."""

import asyncio
import os
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import pytest

from bot.service.runtime import backups as module
from bot.service.runtime.backups import Backups
from bot.service.runtime.environment import simulated_environment
from bot.service.runtime.runner import Runner
from bot.store import databases
from bot.store.sqlite.daily_backups import BackupPlan
from tests.cli.support import root_page, zero_page
from tests.harness.support import faults_in, until

pytestmark = pytest.mark.usefixtures("first_format")

MIDNIGHT = datetime(2026, 3, 2, tzinfo=UTC).timestamp()


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(module, "START_DELAY_SECONDS", 0)
    monkeypatch.setattr(module, "FIRST_RETRY_SECONDS", 0.02)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "backups"


@asynccontextmanager
async def running(database, folder, at=MIDNIGHT - 3_600):
    """Gives the backups and the runner of a bot that starts at this time by Discord's clock."""
    async with databases.at(database).for_bot(simulated=True) as store:
        ticks = asyncio.get_running_loop().time
        ahead = at - ticks()
        environment = simulated_environment(lambda: 0)
        runner = Runner(store, environment, lambda: ticks() + ahead, store.peers)
        await runner.open()
        backups = Backups(runner, BackupPlan(database, folder), environment)
        backups.resume()
        yield backups, runner
        await until(lambda: not backups._alarm.ringing)
        await backups.close()


def days_in(folder):
    return sorted(file.name[10:20] for file in folder.glob("*.db"))


async def test_one_is_made_at_a_start_that_has_missed_it_and_then_one_each_day(database, folder, cli):
    async with running(database, folder) as (backups, _):
        await until(lambda: backups.last_success)
    (first,) = folder.iterdir()
    made = first.stat().st_mtime
    assert days_in(folder) == ["2026-03-01"] and faults_in(first) == []
    assert str(first) in (await asyncio.to_thread(cli, "doctor")).out

    async with running(database, folder, at=MIDNIGHT - 0.3) as (backups, _):
        await until(lambda: (backups.last_success or 0) not in (0, made))
    assert days_in(folder) == ["2026-03-01", "2026-03-02"] and first.stat().st_mtime == made


async def test_a_failure_shows_in_the_log_and_doctor_and_is_tried_again(database, folder, cli, caplog):
    folder.write_text("in the way")
    async with running(database, folder) as (backups, runner):
        await until(lambda: caplog.text.count("The daily backup failed") > 1)
        assert (backups.failing, backups.last_success, runner.damaged) == (True, None, False)
        assert "FIX  Backups:  The latest daily backup failed" in (await asyncio.to_thread(cli, "doctor")).out
        folder.unlink()
        await until(lambda: backups.last_success)
    assert not backups.failing and "FIX  Backups" not in (await asyncio.to_thread(cli, "doctor")).out


async def test_a_check_that_meets_damage_says_so_and_keeps_old_copies(database, folder, cli):
    with databases.at(database).offline_writer():
        os.utime(old_copy := database.with_name("blackjack.db.format-1.bak"), (0, 0))
    zero_page(database, root_page(database, "seats"))
    async with running(database, folder) as (backups, runner):
        await until(lambda: backups.failing)
    assert runner.damaged and list(folder.iterdir()) == [] and old_copy.exists()
    assert "FIX  Database" in (await asyncio.to_thread(cli, "doctor")).out


async def test_with_backups_off_old_bak_files_still_go(database, folder):
    (old_copy := database.with_name("blackjack.db.damaged.bak")).touch()
    os.utime(old_copy, (0, 0))
    async with running(database, None) as (backups, _):
        await until(lambda: not old_copy.exists())
    assert not folder.exists() and backups.last_success is None


def test_doctor_foresees_a_failure_and_says_when_backups_are_off(cli, folder, monkeypatch):
    folder.write_text("in the way")
    assert "The next daily backup will fail" in cli("doctor").out
    monkeypatch.setenv("BLACKJACK_BACKUPS", "OFF")
    assert "note Backups:  They are off" in cli("doctor").out


def test_on_postgresql_doctor_leaves_backups_to_the_server(cli, postgres, monkeypatch):
    monkeypatch.setenv("BLACKJACK_DB", postgres.text)
    assert "backups are the server's job" in cli("doctor").out
