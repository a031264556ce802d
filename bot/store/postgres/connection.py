"""A connection to PostgreSQL through psycopg, and what its failures mean to the store.

Each statement is a round trip. psycopg's pipeline saved no CPU here, and the server's timeouts do not run in the middle
of one, so a process that froze there would keep its locks for ever.
"""

from __future__ import annotations

import itertools
import re
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg import RawCursor, RawServerCursor
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import ExecStatus, TransactionStatus

from bot.store import CommitUnknown, Rows, StoreBusy, StoreUnavailable, StoreUnusable
from bot.store.postgres.connect_failures import first_line, why_not_connected, why_not_read
from bot.store.postgres.errors import Collided, Disconnected, NotReady
from bot.store.postgres.statements import ADAPTERS, bind
from bot.store.postgres.url import MALFORMED, PostgresUrl

OLDEST_SERVER = 14
ROWS_A_FETCH = 2_000
_MOST_PREPARED = 1_000  # More than the store has statements.
_CURSOR_NUMBERS = itertools.count()

# The URL may override these.
_DEFAULTS: dict[str, Any] = {"application_name": "blackjack-bot", "connect_timeout": "4", "keepalives_idle": "10"}
# Whatever the server's own defaults are.
_SETTINGS = """
    SET client_encoding = 'UTF8'; SET extra_float_digits = 3; SET jit = off;
    SET default_transaction_isolation = 'read committed'; SET client_min_messages = error;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"""

_LOCK_TIMED_OUT = "55P03"
_COLLISIONS = ("40001", "40P01")
# SQLSTATEs that no statement of ours is to blame for: the link, a standby, permissions, resources, the operator,
# the disk and corruption.
_SERVER_TROUBLE = ("08", "25006", "25P03", "42501", "53", "57", "58", "XX")


class Connection:
    """A connection to PostgreSQL, as a `Db`. `settings` is SQL to begin with.

    It is for one thread at a time, except for `cut`.
    """

    def __init__(self, url: PostgresUrl, settings: str = "") -> None:
        self.place, options = place_of(url), _DEFAULTS | parameters(url)
        try:
            self.psycopg = psycopg.connect(autocommit=True, context=ADAPTERS, cursor_factory=RawCursor, **options)
        except (psycopg.Error, UnicodeError) as error:
            raise why_not_connected(self.place, error, options.get("password")) from None
        self.psycopg.prepared_max = _MOST_PREPARED
        self._socket = socket.socket(fileno=socket.dup(self.psycopg.fileno()))
        try:
            with self.cut_after(int(_DEFAULTS["connect_timeout"])):
                self._check_server()
                self.run(f"{_SETTINGS}; {settings}")
        except BaseException:
            self.close()
            raise

    @property
    def closed(self) -> bool:
        return self.psycopg.closed

    def execute(self, sql: str, values: Any = (), /) -> Rows:
        with self._store_errors():
            return self.psycopg.execute(*bind(sql, values))

    def run(self, script: str) -> Rows:
        """Run any number of statements that take no values, in one round trip. Gives the rows of the last."""
        with self._store_errors():
            cursor = self.psycopg.execute(script.encode(), prepare=False)
        while cursor.nextset():
            pass
        return cursor

    def stream(self, sql: str, values: Any = ()) -> Iterator[Any]:
        """A query's rows, fetched a page at a time through a named cursor. Call it in a transaction."""
        name = f"cursor_{next(_CURSOR_NUMBERS)}"
        with self._store_errors(), RawServerCursor(self.psycopg, name, scrollable=False) as cursor:
            cursor.itersize = ROWS_A_FETCH
            yield from cursor.execute(*bind(sql, values))

    def commit(self) -> None:
        if self.psycopg.info.transaction_status == TransactionStatus.INERROR:
            # COMMIT would roll back, and report no error.
            raise StoreUnavailable("the transaction had failed")
        try:
            self.run("COMMIT")
        except Disconnected as error:
            raise CommitUnknown(str(error)) from None

    def roll_back(self) -> None:
        """End the transaction, if one is open."""
        if self.closed or self.psycopg.info.transaction_status == TransactionStatus.IDLE:
            return
        # psycopg's own rollback drops every prepared statement too, and each refusal ends in a rollback.
        with suppress(psycopg.OperationalError):
            if self.psycopg.pgconn.exec_(b"ROLLBACK").status == ExecStatus.COMMAND_OK:
                return
        self.close()

    def cut(self) -> None:
        """Make the call in progress fail, and any later one. Nothing else ends a wait for a silent server."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    @contextmanager
    def cut_after(self, seconds: float) -> Iterator[None]:
        timer = threading.Timer(seconds, self.cut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def close(self) -> None:
        self.psycopg.close()
        self._socket.close()

    @contextmanager
    def _store_errors(self) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as error:
            raise self._meaning_of(error) from None

    def _meaning_of(self, error: psycopg.Error) -> Exception:
        """The store's error for one of psycopg's. It leaves out the detail, which can quote a row with its secret."""
        state, message = error.sqlstate or "", error.diag.message_primary or ""
        if self.closed or (isinstance(error, psycopg.OperationalError) and not state):
            self.close()
            return Disconnected(message or "the connection to PostgreSQL was lost")
        if state in _COLLISIONS:
            return Collided(message)
        if state == _LOCK_TIMED_OUT:
            return StoreBusy(message)
        if state.startswith(_SERVER_TROUBLE):
            self.close()  # After a failover, a new connection finds the new primary.
            return StoreUnavailable(message) if error.diag.severity_nonlocalized == "ERROR" else Disconnected(message)
        return psycopg.DatabaseError(f"{message} (SQLSTATE {state})") if state else error

    def _check_server(self) -> None:
        info = self.psycopg.info
        if info.server_version < OLDEST_SERVER * 10_000:
            raise StoreUnusable(f"{self.place} is on too old a server. Use PostgreSQL {OLDEST_SERVER} or later.")
        if info.parameter_status("server_encoding") not in ("UTF8", "SQL_ASCII"):
            raise StoreUnusable(f"{self.place} cannot hold every name. Make one with `createdb -E UTF8 -T template0`.")


def parameters(url: PostgresUrl) -> dict[str, Any]:
    """The URL's parts, by libpq's names for them."""
    try:
        found = conninfo_to_dict(url.text)
    except (psycopg.Error, UnicodeError) as error:
        raise why_not_read(url, error) from None
    if not re.fullmatch("[0-9,]*", str(found.get("port", ""))):  # With the host left out, this is the password.
        raise StoreUnusable(MALFORMED)
    return found


def place_of(url: PostgresUrl) -> str:
    """What messages call the database."""
    found = parameters(url)
    name = f"database {found['dbname']}" if "dbname" in found else "default database"
    port = f":{found['port']}" if "port" in found else ""
    return " ".join(f"PostgreSQL's {name} at {found.get('host', 'the default host')}{port}".split())


@contextmanager
def explained(url: PostgresUrl) -> Iterator[None]:
    """Turn a failure in a host's command, or at the start, into one line with the fix."""
    try:
        yield
    except CommitUnknown:
        raise NotReady(
            f"{place_of(url)} was lost while it saved, so the change may or may not have been made. "
            "When it is back, run the command again."
        ) from None
    except (Disconnected, StoreBusy) as error:
        raise NotReady(
            f"{place_of(url)} stopped answering ({first_line(error)}). Check its server, and any pooler before it."
        ) from None
    except (StoreUnavailable, psycopg.Error) as error:
        raise StoreUnusable(
            f"Cannot use {place_of(url)}: {first_line(error)}. Check that its server is up and has room, "
            "and that this user owns the database."
        ) from None
