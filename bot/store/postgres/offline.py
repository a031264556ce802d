"""PostgreSQL as the host's commands use it: checking it, reading it whole, and changing it while the bot is stopped."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from bot.store import Db, StoreUnusable
from bot.store.postgres import claims, connection_limits, pooler, schema
from bot.store.postgres.connection import Connection, explained
from bot.store.postgres.streaming import Streaming
from bot.store.postgres.upgraded_copy import switch_to_upgraded_copy
from bot.store.postgres.url import PostgresUrl
from bot.store.shards import ALL_SHARDS, Shards

_UNHURRIED = "SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0; SET cursor_tuple_fraction = 1"


class Report(NamedTuple):
    """What `doctor` learns about a database. `running` has the shards of each process that is using it."""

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
    with reading(url) as db:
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


@contextmanager
def reading(url: PostgresUrl) -> Iterator[Connection]:
    """A read-only transaction, in which the tables have today's format."""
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
