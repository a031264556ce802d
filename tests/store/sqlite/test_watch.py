"""The database's files are taken from under the running bot, or are found not to belong together at a start."""

import asyncio
import shutil
import sqlite3
import stat
import sys
from contextlib import closing

import pytest

from bot.store import CommitUnknown, Lock, StoreUnavailable, StoreUnusable, config, databases
from bot.store.sqlite import copies, failures, files, snapshots
from bot.store.sqlite.database import SqliteDatabase
from tests.cli.support import root_page, zero_page
from tests.harness.support import faults_in, stored, until

pytestmark = [
    pytest.mark.usefixtures("first_format"),
    pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody move or delete an open file"),
]


@pytest.fixture
def quick_timers(monkeypatch):
    monkeypatch.setattr("bot.store.sqlite.database.WATCH_SECONDS", 0.01)
    monkeypatch.setattr("bot.store.sqlite.database.CHECKPOINT_SECONDS", 0.02)


def save(store, note):
    return store.write(lambda db: config.set_meta(db, "note", note), Lock())


def note_in(path, *, without_log=False):
    with snapshots.reading(path, without_log=without_log) as db:
        return config.meta_text(db, "note")


def as_if_killed(database, folder):
    """A copy of the files as they are now, in another folder."""
    folder.mkdir()
    for file in (database, *files.logs_of(database)):
        shutil.copy(file, folder)
    return folder / database.name


async def earlier_copy(store, database, kind):
    copy = database.with_name("monday.db")
    if kind == "backup":
        copies.backup(database, copy)
    elif kind == "another database":
        async with SqliteDatabase(copy):
            pass
    else:
        assert await store.scrub()
        shutil.copy(database, copy)
        await save(store, "tuesday")
        assert await store.scrub()
    return copy


KINDS_OF_COPY = ["backup", "plain copy", "another database"]


@pytest.mark.parametrize("kind", KINDS_OF_COPY)
async def test_a_copy_beside_an_old_log_is_refused_until_it_is_restored(database, tmp_path, cli, monkeypatch, kind):
    async with SqliteDatabase(database) as store:
        await save(store, "monday")
        copy = await earlier_copy(store, database, kind)
        await save(store, "friday")
        crashed = as_if_killed(database, tmp_path / "crashed")
    assert note_in(crashed) == "friday" and not files.is_mixture(crashed)
    shutil.copy(copy, crashed)
    before = crashed.read_bytes(), files.logs_of(crashed)[0].read_bytes()

    monkeypatch.setenv("BLACKJACK_DB", str(crashed))
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    monkeypatch.setattr("bot.cli.hosting.host", None)  # Getting as far as Discord is a failure.
    for command in (["run"], ["audit"], ["backup", "new.db"], ["purge", "1"]):
        assert cli(*command).fails(78, "blackjack-bot restore")
    assert (crashed.read_bytes(), files.logs_of(crashed)[0].read_bytes()) == before

    assert cli("restore", crashed).status == 0
    assert note_in(crashed) == note_in(copy) and faults_in(crashed) == []


def test_a_backup_beside_the_log_of_a_release_with_no_stamps_is_refused(database, tmp_path):
    copies.backup(database, tmp_path / "monday.db")
    with closing(sqlite3.connect(database)) as old_release:
        old_release.executescript("INSERT INTO meta VALUES ('note', 'friday')")
        crashed = as_if_killed(database, tmp_path / "crashed")
    assert not files.is_mixture(crashed)
    shutil.copy(tmp_path / "monday.db", crashed)
    with pytest.raises(failures.Mixture):
        databases.at(crashed).check_can_start(None)


async def test_no_moment_of_honest_play_looks_like_a_mixture(database, tmp_path):
    """Checkpoints come by size, from a scrub and from another program, and a reader holds some of them back."""
    async with SqliteDatabase(database) as store:
        with closing(sqlite3.connect(database, isolation_level=None, timeout=0)) as other:
            await store.write(lambda db: db.execute("PRAGMA wal_autocheckpoint = 12").fetchall(), Lock())
            for step in range(60):
                note = f"{step} " * 2_000
                await store.write(lambda db, key=f"filler {step}": config.set_meta(db, key, key * 300), Lock())
                await save(store, note)
                if step % 20 == 5:
                    other.execute("BEGIN")
                    other.execute("SELECT * FROM meta").fetchall()
                elif step % 20 == 12:
                    other.rollback()
                    other.execute("PRAGMA wal_checkpoint").fetchall()
                elif step % 7 == 0:
                    await store.scrub()
                crashed = as_if_killed(database, tmp_path / str(step))
                assert not files.is_mixture(crashed) and note_in(crashed) == note


@pytest.mark.parametrize("kind", KINDS_OF_COPY)
async def test_nothing_is_saved_into_a_file_that_was_overwritten_in_place(database, kind):
    async with SqliteDatabase(database) as store:
        await save(store, "monday")
        copy = await earlier_copy(store, database, kind)
        await save(store, "friday")
        shutil.copyfile(copy, database)
        with pytest.raises(StoreUnavailable):
            await save(store, "saturday")
        assert "was overwritten" in str(await store.peers.replaced())
    assert database.read_bytes() == copy.read_bytes() and files.is_mixture(database)


@pytest.mark.parametrize("slip", ["deleted", "moved", "replaced", "deleted with its logs"])
async def test_a_file_that_is_taken_away_stops_the_bot_and_is_rescued(database, tmp_path, slip):
    async with SqliteDatabase(database) as store:
        await save(store, "monday")
        copy = await earlier_copy(store, database, "backup")
        await save(store, "friday")
        if slip == "moved":
            database.rename(tmp_path / "moved.db")
        elif slip == "replaced":
            copy.replace(database)
        else:
            for file in [database] if slip == "deleted" else list(tmp_path.glob("blackjack.db*")):
                file.unlink()
        with pytest.raises(StoreUnavailable):
            await save(store, "saturday")
        with pytest.raises(StoreUnavailable):
            await store.read(lambda db: config.meta(db, "note"))
        reason = str(await store.peers.replaced())
    (rescued,) = tmp_path.glob("*.rescued-*.bak")
    assert str(rescued) in reason and note_in(rescued) == "friday" and faults_in(rescued) == []
    if slip == "moved":
        assert note_in(tmp_path / "moved.db") == "friday"
    if slip == "replaced":
        assert files.stored_version(database) and note_in(database) == "monday"


@pytest.mark.parametrize("log", [0, 1], ids=["-wal", "-shm"])
async def test_a_deleted_log_stops_the_bot_and_loses_nothing(database, quick_timers, monkeypatch, log):
    monkeypatch.setattr("bot.store.sqlite.database.CHECKPOINT_SECONDS", 1_000)
    async with SqliteDatabase(database) as store:
        await save(store, "friday")
        files.logs_of(database)[log].unlink()
        assert "part of the database" in str(await asyncio.wait_for(store.peers.replaced(), 30))
        assert note_in(database, without_log=True) == "friday"
    async with SqliteDatabase(database):
        assert note_in(database) == "friday"


async def test_a_result_is_not_given_if_the_file_goes_during_its_commit(database):
    async with SqliteDatabase(database) as store:
        with pytest.raises(CommitUnknown):
            await store.write(lambda _: database.unlink(), Lock())


async def test_a_touch_or_a_damaged_page_is_no_overwriting(database):
    async with SqliteDatabase(database) as store:
        database.touch()
        await save(store, "monday")
        zero_page(database, root_page(database, "seats"))
        await save(store, "tuesday")
        assert note_in(database) == "tuesday"


async def test_the_main_file_alone_soon_has_every_commit(database, quick_timers):
    async with SqliteDatabase(database) as store:
        for note in ("monday", "tuesday"):
            await save(store, note)
            await until(lambda note=note: note.encode() in database.read_bytes())
        assert note_in(database, without_log=True) == "tuesday"


async def test_a_paused_export_does_not_hold_the_main_file_back(database, quick_timers):
    async with SqliteDatabase(database) as store:
        await save(store, "monday")
        with databases.at(database).snapshot() as paused_export:
            assert config.meta_text(paused_export, "note") == "monday"
            await save(store, "tuesday")
            await until(lambda: b"tuesday" in database.read_bytes())
            assert config.meta_text(paused_export, "note") == "monday"


async def test_a_second_bot_is_refused_although_the_lock_file_is_deleted(database, quick_timers, cli):
    lock = files.beside(database, ".lock")
    async with SqliteDatabase(database) as store:
        lock.unlink()
        with pytest.raises(StoreUnusable, match="Another instance"):
            databases.at(database).check_can_start(None)
        assert cli("purge", 1).fails(78, "Another instance")
        await until(lock.exists)
        await save(store, "monday")
        with pytest.raises(StoreUnusable, match="Another instance of the bot is"):
            await SqliteDatabase(database).__aenter__()


async def test_a_start_closes_the_files_to_other_users(database):
    with closing(sqlite3.connect(database)) as other:
        other.executescript("INSERT INTO meta VALUES ('note', 'x')")
        everything = (database, *files.logs_of(database))
        for file in (*everything, files.beside(database, ".lock")):
            file.touch()
            file.chmod(0o644)
        async with SqliteDatabase(database):
            assert [stat.S_IMODE(file.stat().st_mode) for file in everything] == [0o600] * 3
    assert stored(database, "SELECT value FROM meta WHERE key = 'note'") == [("x",)]


def test_a_file_that_is_mounted_alone_is_refused_but_not_its_folder(database, tmp_path, monkeypatch):
    path = tmp_path / "my bot" / "blackjack.db"
    path.parent.mkdir()
    shutil.copy(database, path)
    monkeypatch.setattr(files, "_MOUNTS", tmp_path / "mountinfo")
    files._MOUNTS.write_text(f"36 35 8:1 /srv {tmp_path}/my\\040bot rw - ext4 /dev/sda1 rw\n")
    databases.at(path).check_can_start(None)
    files._MOUNTS.write_text(f"36 35 8:1 /srv/x.db {tmp_path}/my\\040bot/blackjack.db rw - ext4 /dev/sda1 rw\n")
    with pytest.raises(StoreUnusable, match="Mount its folder"):
        databases.at(path).check_can_start(None)
