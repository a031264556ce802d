"""Numbered migrations. A file's number is the format that it leads to, which is also SQLite's."""

import re
import secrets
from importlib import resources
from typing import NamedTuple

from bot.store import StoreUnusable
from bot.store.postgres import claims, privileges
from bot.store.postgres.connection import Connection

# Not those of an extension, such as pg_stat_statements, which many hosts put in every database.
_TABLES = """SELECT relname FROM pg_class WHERE relkind IN ('r', 'p', 'v', 'm', 'f')
             AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
             AND oid NOT IN (SELECT objid FROM pg_depend WHERE classid = 'pg_class'::regclass AND deptype = 'e')
             ORDER BY oid"""
_COLUMNS = """SELECT attname, atttypid = 'bytea'::regtype, attidentity != '' FROM pg_attribute
              WHERE attrelid = CAST(? AS regclass) AND attnum > 0 AND NOT attisdropped ORDER BY attnum"""
_NAMES_A_TABLE = re.compile(r"(?:CREATE TABLE(?: IF NOT EXISTS)?|RENAME TO) (\w+)")


class Column(NamedTuple):
    """A table's column. The server gives each new row the next number in one that `is_numbered`."""

    name: str
    is_binary: bool
    is_numbered: bool


class NewerFormat(StoreUnusable):
    """A later release has upgraded the database."""


def migrations() -> dict[int, str]:
    folder = resources.files("bot.store.postgres").joinpath("migrations")
    files = sorted((file for file in folder.iterdir() if file.name.endswith(".sql")), key=str)
    return {int(file.name[:3]): file.read_text("utf-8") for file in files}


def tables(db: Connection) -> list[str]:
    """In the order in which they were made."""
    return [name for (name,) in db.run(_TABLES)]


def columns(db: Connection, table: str) -> list[Column]:
    return [Column(*row) for row in db.execute(_COLUMNS, (table,))]


def continue_numbering(db: Connection, table: str) -> None:
    """After rows have been copied in with their ids."""
    for column in columns(db, table):
        if column.is_numbered:
            (last,) = db.run(f"SELECT coalesce(max({column.name}), 0) FROM {table}").fetchone()
            db.run(f"ALTER TABLE {table} ALTER {column.name} RESTART WITH {last + 1:d}")


def stored_version(db: Connection) -> int:
    """The database's format, or 0 if it is empty."""
    if not (present := tables(db)):
        return 0
    if not {"installation", "accounts", "ledger"} <= set(present):
        raise StoreUnusable(f"{db.place} holds another program's tables. Make an empty one with `createdb`.")
    if (row := db.run("SELECT format FROM installation").fetchone()) is None:
        raise StoreUnusable(f"{db.place} is only partly restored. Restore the backup again, into an empty database.")
    if row[0] > max(migrations()):
        raise NewerFormat(f"{db.place} is from a newer release (format {row[0]}). Upgrade the bot.")
    return int(row[0])


def make_ready(db: Connection) -> None:
    """Call it in the transaction that took a claim, so that processes which start together take turns."""
    version = stored_version(db)
    if version < max(migrations()):
        if claims.running(db):
            raise StoreUnusable(f"{db.place} must be upgraded. Stop every process of the older release first.")
        migrate(db, version)
        db.execute("INSERT INTO meta VALUES ('hash_key', ?) ON CONFLICT (key) DO NOTHING", (secrets.token_bytes(32),))
    keep_private(db)


def keep_private(db: Connection) -> None:
    """Only the tables that a migration names: any that the host has put beside them are the host's affair."""
    privileges.revoke_from_others(db, _NAMES_A_TABLE.findall("\n".join(migrations().values())))


def migrate(db: Connection, version: int) -> None:
    for number, script in migrations().items():
        if number > version:
            db.run(f"{script}; UPDATE installation SET format = {number}")
