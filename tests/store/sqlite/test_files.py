import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from bot.store import StoreUnusable
from bot.store.sqlite import files, schema, snapshots
from tests.cli.support import ask, root_page, run_sql, zero_page

pytestmark = pytest.mark.usefixtures("first_format")

# Root may write anywhere, so it becomes nobody. It loads all first: this Python and clone may be closed to nobody.
AS_A_READER = """
import os, sys
import bot.service.management.audit, bot.store.databases, dotenv.parser, rich.progress
from bot.cli import main

def status(*args):
    try:
        main(list(args))
    except SystemExit as stopped:
        return stopped.code

if os.geteuid() == 0:
    bot.store.sqlite.schema.migrations = bot.store.sqlite.schema.migrations().copy
    os.setuid(65534)
sys.exit(max(status(*command.split()) for command in sys.argv[1:]))
"""


@pytest.fixture
def next_format(monkeypatch):
    scripts = [*schema.migrations(), "CREATE TABLE extra (x);"]

    def release():
        monkeypatch.setattr(schema, "migrations", lambda: scripts)

    return release


def test_an_older_format_is_read_and_left_as_it_is(cli, database, next_format):
    saved, usual = database.read_bytes(), [cli("export"), cli("audit")]
    next_format()
    assert [cli("export"), cli("audit")] == usual
    assert "is sound (format 1)" in cli("doctor").out
    assert cli("backup", "copy.db").status == 0
    with snapshots.snapshot(database) as db:
        assert db.execute("SELECT count(*) FROM extra").fetchone() == (0,)
        with pytest.raises(sqlite3.OperationalError, match="readonly"):
            db.execute("INSERT INTO extra VALUES (1)")
    assert database.read_bytes() == saved
    assert ask("copy.db", "PRAGMA user_version") == 1


def test_an_older_format_is_read_with_what_is_still_in_its_log(database, next_format):
    next_format()
    with closing(sqlite3.connect(database)) as running_bot:
        running_bot.executescript("INSERT INTO meta VALUES ('note', 'fresh')")
        with snapshots.snapshot(database) as db:
            assert db.execute("SELECT count(*) FROM meta WHERE value = 'fresh'").fetchone() == (1,)


def test_doctor_finds_damage_in_an_older_format(cli, database, next_format):
    next_format()
    zero_page(database, root_page(database, "rounds"))
    assert "is damaged" in cli("doctor").out


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\server\share\my copy.db", "file:////server/share/my%20copy.db"),
        (r"C:\bot\a#1?.db", "file:///C:/bot/a%231%3F.db"),
    ],
)
def test_a_windows_path_never_becomes_a_host(path, uri):
    assert files.sqlite_uri(PureWindowsPath(path)) == uri


def test_the_long_form_of_a_drive_is_no_network_share():
    files.check_place(Path(r"\\?\C:\bot\blackjack.db"))
    with pytest.raises(StoreUnusable, match="network share"):
        files.check_place(Path(r"\\nas\bot\blackjack.db"))


def test_a_write_during_an_unlocked_read_voids_it(database, monkeypatch):
    monkeypatch.setattr(files, "in_read_only_folder", lambda _: True)
    os.utime(database, (0, 0))
    with pytest.raises(StoreUnusable, match="changed while it was read"), snapshots.snapshot(database):
        run_sql(database, "INSERT INTO meta VALUES ('note', 'fresh')")


@pytest.fixture
def shared_folder():
    """pytest's own folders are closed to other users."""
    if sys.platform == "win32":
        pytest.skip("needs POSIX permissions")
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        yield Path(name)


def read_as_another_user(folder, originals, *commands):
    locked = folder / "locked"
    locked.mkdir()
    for file in originals:
        Path(shutil.copy(file, locked)).chmod(0o444)
    locked.chmod(0o555)
    return subprocess.run(
        [sys.executable, "-c", AS_A_READER, *commands],
        cwd=folder,
        env=os.environ | {"BLACKJACK_DB": "locked/blackjack.db"},
        capture_output=True,
        text=True,
    )


def test_a_database_in_a_read_only_folder_is_read(cli, database, shared_folder):
    ran = read_as_another_user(shared_folder, [database], "audit", "export", "backup copy.db")
    assert (ran.returncode, ran.stderr) == (0, "")
    assert ran.stdout.startswith(cli("audit").out + cli("export").out)
    assert (shared_folder / "copy.db").exists()


def test_a_log_in_a_read_only_folder_is_never_left_out(database, shared_folder):
    with closing(sqlite3.connect(database)) as running_bot:
        running_bot.executescript("INSERT INTO meta VALUES ('note', 'fresh')")
        ran = read_as_another_user(shared_folder, [database, f"{database}-wal"], "audit")
    assert (ran.returncode, len(ran.stderr.splitlines())) == (78, 1)
    assert "read-only folder" in ran.stderr
