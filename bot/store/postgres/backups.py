"""Backs up a PostgreSQL database with pg_dump, after checking it."""

import os
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from psycopg.conninfo import make_conninfo

from bot.store import Db, StoreDamaged, StoreUnusable
from bot.store.postgres.connection import parameters
from bot.store.postgres.offline import reading
from bot.store.postgres.streaming import Streaming
from bot.store.postgres.url import PostgresUrl
from bot.store.whole_files import partial_file, put_in_place


def backup(url: PostgresUrl, target: Path, find_fault: Callable[[Db], str | None]) -> str:
    """Have pg_dump copy the very instant that was checked. The target appears only once it is complete."""
    if (program := shutil.which("pg_dump")) is None:
        raise StoreUnusable("A backup of PostgreSQL needs its pg_dump. Install PostgreSQL's client programs.")
    with partial_file(target) as partial:
        with reading(url) as db:
            if fault := find_fault(Streaming(db)):
                raise StoreDamaged(db.place, fault)
            _dump(program, url, db.run("SELECT pg_export_snapshot()").fetchone()[0], partial, target)
        put_in_place(partial, target)
    return db.place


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
