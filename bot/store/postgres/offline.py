"""The database from outside the running bot: checking it, reading it whole, changing it, and backing it up."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from psycopg.conninfo import make_conninfo

from bot.store import Db, StoreDamaged, StoreUnusable
from bot.store.postgres import claims, connection_limits, pooler, schema
from bot.store.postgres.connection import Connection, explained, parameters
from bot.store.postgres.streaming import Streaming
from bot.store.postgres.upgraded_copy import switch_to_upgraded_copy
from bot.store.postgres.url import PostgresUrl
from bot.store.shards import ALL_SHARDS, Shards

_UNHURRIED = "SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0; SET cursor_tuple_fraction = 1"


class Report(NamedTuple):
    place: str
    version: int
    flushes: bool
    running: list[Shards]


@contextmanager
def connected(url: PostgresUrl) -> Iterator[Connection]:
    with explained(url), closing(Connection(url, _UNHURRIED)) as db:
        pooler.check_keeps_sessions(db, url)
        yield db


def examine(url: PostgresUrl) -> Report:
    """Changes nothing."""
    with connected(url) as db:
        version = _usable_version(db)
        flushes = db.run("SHOW fsync").fetchone()[0] == "on"
        running = claims.running(db)
        connection_limits.check_allowed(db, max(len(running), 1))
        if not running:
            connection_limits.check_free(db, url)
        return Report(db.place, version, flushes, running)


def check_can_start(url: PostgresUrl, shards: Shards) -> None:
    """Raises NotReady for what may pass."""
    with connected(url) as db:
        _usable_version(db)
        claims.check(db, shards)
        connection_limits.check_allowed(db, len(claims.running(db)) + 1)
        connection_limits.check_free(db, url)


@contextmanager
def snapshot(url: PostgresUrl) -> Iterator[Db]:
    """One unchanging view of the database, whether or not the bot is running."""
    with _reading(url) as db:
        yield Streaming(db)


@contextmanager
def offline_writer(url: PostgresUrl) -> Iterator[Db]:
    """One transaction, for a host's command. Every process must be stopped, since none would redraw its games."""
    with connected(url) as db:
        _existing_version(db)
        db.run("BEGIN")
        claims.take(db, ALL_SHARDS)
        schema.make_ready(db)
        yield db
        db.commit()


def backup(url: PostgresUrl, target: Path, find_fault: Callable[[Db], str | None]) -> str:
    """Have pg_dump copy the very instant that was checked. The target appears only once it is complete."""
    if (program := shutil.which("pg_dump")) is None:
        raise StoreUnusable("A backup of PostgreSQL needs its pg_dump. Install PostgreSQL's client programs.")
    partial = _new_private_file(target)
    try:
        with _reading(url) as db:
            if fault := find_fault(Streaming(db)):
                raise StoreDamaged(db.place, fault)
            _dump(program, url, db.run("SELECT pg_export_snapshot()").fetchone()[0], partial, target)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    return db.place


def _new_private_file(target: Path) -> Path:
    """With a name of its own, so that backups can be made side by side."""
    try:
        handle, name = tempfile.mkstemp(".partial", f"{target.name}.", target.parent)
    except OSError as error:
        raise StoreUnusable(f"Cannot write {target} ({error.strerror}). Name a file in a folder with room.") from None
    os.close(handle)
    return Path(name)


def _dump(program: str, url: PostgresUrl, instant: str, file: Path, target: Path) -> None:
    found, environment = parameters(url), dict(os.environ)
    if password := found.pop("password", None):  # Any user of this machine can read a command line.
        environment["PGPASSWORD"] = password
    options = ["--format=custom", "--no-password", f"--snapshot={instant}", f"--file={file}"]
    # Only a superuser could restore the host's extensions and grants. Every database has plpgsql.
    options += ["--extension=plpgsql", "--no-privileges"]
    command = [program, *options, f"--dbname={make_conninfo(**found)}"]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace", check=False)
    if ran.returncode:
        reason = " ".join(ran.stderr.split())[:200]
        raise StoreUnusable(
            f"No backup was made ({reason}). "
            f"Check that there is room for {target}, and that pg_dump is no older than the server."
        )


@contextmanager
def _reading(url: PostgresUrl) -> Iterator[Connection]:
    with connected(url) as db:
        db.run("BEGIN ISOLATION LEVEL REPEATABLE READ")  # It is never committed.
        if (version := _existing_version(db)) < max(schema.migrations()):
            _check_may_copy(db)
            switch_to_upgraded_copy(db, version)
        db.run("SET TRANSACTION READ ONLY")
        yield db


def _check_may_copy(db: Connection) -> None:
    sql = "SELECT has_database_privilege(current_database(), 'TEMP'), current_setting('transaction_read_only')"
    if db.run(sql).fetchone() != (True, "off"):
        raise StoreUnusable(
            f"{db.place} is in an older format, which is read through temporary tables, and none can be made here. "
            "Connect to the primary server as the database's owner, or start the bot once to upgrade it."
        )


def _existing_version(db: Connection) -> int:
    if not (version := schema.stored_version(db)):
        raise StoreUnusable(f"There is nothing in {db.place} yet. Start the bot once, or check BLACKJACK_DB.")
    return version


def _usable_version(db: Connection) -> int:
    version = schema.stored_version(db)
    if db.run("SHOW transaction_read_only").fetchone()[0] == "on":
        raise StoreUnusable(f"{db.place} is read-only. Give the URL of the primary server.")
    if not version and not db.run("SELECT has_schema_privilege(current_schema(), 'CREATE')").fetchone()[0]:
        raise StoreUnusable(f"This user may not make tables in {db.place}. Make it the database's owner.")
    return version
