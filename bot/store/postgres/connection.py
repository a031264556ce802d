"""One connection, as a `Db`, and what its failures mean.

Statements go through psycopg's `pq` layer, which takes less CPU than a cursor. They go several at a time where
they can, since after each round trip the thread waits behind a busy event loop to get the interpreter back.
"""

from __future__ import annotations

import re
import selectors
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import DiagnosticField, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGresult

from bot.store import CommitUnknown, StoreBusy, StoreUnavailable, StoreUnusable
from bot.store.postgres.connect_failures import first_line, why_not_connected, why_not_read
from bot.store.postgres.errors import Disconnected, NotReady
from bot.store.postgres.statements import Result, encode, translate
from bot.store.postgres.url import MALFORMED, PostgresUrl

OLDEST_SERVER = 14

# The URL may override these.
_DEFAULTS: dict[str, Any] = {"application_name": "blackjack-bot", "connect_timeout": "4", "keepalives_idle": "10"}
# Whatever the server's own defaults are.
_SETTINGS = """
    SET client_encoding = 'UTF8'; SET bytea_output = hex; SET extra_float_digits = 3; SET jit = off;
    SET default_transaction_isolation = 'read committed'; SET client_min_messages = error;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"""

_LOCK_TIMED_OUT = "55P03"
_COLLISIONS = ("40001", "40P01")
# SQLSTATEs that no statement of ours is to blame for: the link, a standby, permissions, resources, the operator,
# the disk and corruption.
_SERVER_TROUBLE = ("08", "25006", "25P03", "42501", "53", "57", "58", "XX")


class Collided(StoreBusy):
    """Another transaction was in the way. This one may be run again at once."""


@dataclass(slots=True)
class Deferred:
    name: bytes
    values: list[Any]
    result: Result | None = None


class Connection:
    """For one thread at a time, except for `cut`. `settings` is SQL to begin with."""

    def __init__(self, url: PostgresUrl, settings: str = "") -> None:
        self.place = place_of(url)
        try:
            self.psycopg = psycopg.connect(autocommit=True, prepare_threshold=None, **(_DEFAULTS | parameters(url)))
        except (psycopg.Error, UnicodeError) as error:
            raise why_not_connected(self.place, error, parameters(url).get("password")) from None
        self._socket = socket.socket(fileno=socket.dup(self.psycopg.fileno()))
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._socket, selectors.EVENT_READ)
        self._deferred: list[Deferred] = []
        self._prepared: dict[tuple[str, tuple[int, ...]], bytes] = {}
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

    def execute(self, sql: str, values: Any = (), /) -> Result:
        return self.result_of(self.defer(sql, values))

    def defer(self, sql: str, values: Any = ()) -> Deferred:
        """It is sent, in its order, with the next statement whose result is needed."""
        text, types, texts = _bind(sql, values)
        if (name := self._prepared.get((sql, types))) is None:
            name = b"s%d" % len(self._prepared)
            with self._talking():
                self._checked(self.psycopg.pgconn.prepare(name, text, types))
            self._prepared[sql, types] = name
        self._deferred.append(statement := Deferred(name, texts))
        return statement

    def result_of(self, statement: Deferred) -> Result:
        if statement.result is None:
            self._send_deferred()
        assert statement.result is not None, "its transaction has been rolled back"
        return statement.result

    def execute_once(self, sql: str, values: Any = ()) -> Result:
        """For a statement that is not worth preparing."""
        self._send_deferred()
        text, types, texts = _bind(sql, values)
        with self._talking():
            return self._checked(self.psycopg.pgconn.exec_params(text, texts, types))

    def run(self, script: str) -> Result:
        """Any number of statements with no values, in one round trip. Gives the rows of the last."""
        self._send_deferred()
        with self._talking():
            return self._checked(self.psycopg.pgconn.exec_(script.encode()))

    def commit(self) -> None:
        if self.psycopg.pgconn.transaction_status == TransactionStatus.INERROR:
            # COMMIT would roll back, and report no error.
            raise StoreUnavailable("the transaction had failed")
        commit = self.defer("COMMIT")
        try:
            self.result_of(commit)
        except Disconnected as error:
            raise CommitUnknown(str(error)) from None

    def roll_back(self) -> None:
        self._deferred.clear()
        if not self.closed and self.psycopg.pgconn.transaction_status != TransactionStatus.IDLE:
            with suppress(StoreUnavailable):
                self.run("ROLLBACK")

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
        self._selector.close()
        self._socket.close()

    def _send_deferred(self) -> None:
        """In one round trip. After one that fails, the server skips the rest."""
        statements, self._deferred, pgconn = self._deferred, [], self.psycopg.pgconn
        if not statements:
            return
        with self._talking():
            pgconn.enter_pipeline_mode()
            for each in statements:
                pgconn.send_query_prepared(each.name, each.values)
            pgconn.pipeline_sync()
            results = list(iter(self._next_result, None))
            pgconn.exit_pipeline_mode()
            for each, result in zip(statements, results, strict=True):
                each.result = self._checked(result)

    def _next_result(self) -> PGresult | None:
        """None at the end of the batch. libpq's own wait would keep the interpreter from every other thread."""
        pgconn = self.psycopg.pgconn
        while not self.closed:
            while pgconn.is_busy():
                has_more_to_send = pgconn.flush()
                self._selector.select(0.001 if has_more_to_send else None)
                pgconn.consume_input()
            if (result := pgconn.get_result()) is not None:  # None only parts one statement from the next.
                return None if result.status == ExecStatus.PIPELINE_SYNC else result
        raise psycopg.OperationalError

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            yield
        except psycopg.OperationalError as error:
            self.close()
            raise Disconnected("the connection to PostgreSQL was lost") from error
        except KeyboardInterrupt:  # It may be in mid-batch.
            self.close()
            raise

    def _checked(self, result: PGresult) -> Result:
        if result.status != ExecStatus.FATAL_ERROR:
            return Result(result)
        state = (result.error_field(DiagnosticField.SQLSTATE) or b"").decode()
        # Not the detail, which can quote a row with its secret.
        message = (result.error_field(DiagnosticField.MESSAGE_PRIMARY) or b"").decode(errors="replace")
        if self.closed or not state or result.error_field(DiagnosticField.SEVERITY_NONLOCALIZED) != b"ERROR":
            self.close()
            raise Disconnected(message or "the connection to PostgreSQL was lost")
        if state in _COLLISIONS:
            raise Collided(message)
        if state == _LOCK_TIMED_OUT:
            raise StoreBusy(message)
        if state.startswith(_SERVER_TROUBLE):
            self.close()  # After a failover, a new connection finds the new primary.
            raise StoreUnavailable(message)
        raise psycopg.DatabaseError(f"{message} (SQLSTATE {state})")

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


def _bind(sql: str, values: Any) -> tuple[bytes, tuple[int, ...], list[Any]]:
    text, keys = translate(sql)
    encoded = [encode(values[key]) for key in keys]
    return text, tuple([kind for kind, _ in encoded]), [each for _, each in encoded]
