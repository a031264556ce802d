"""Keeps this process's claim on its shards, hears the other processes' notices, and takes turns with them."""

from __future__ import annotations

import asyncio
import logging
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress

import psycopg

from bot.store import Db, StoreUnavailable, StoreUnusable
from bot.store.peers import LOGIN_GAP_SECONDS
from bot.store.postgres import claims, locks, pooler, schema
from bot.store.postgres.connection import Connection, explained
from bot.store.postgres.url import PostgresUrl
from bot.store.shards import Shards

log = logging.getLogger(__name__)

_CHANNEL = "blackjack"
_ANSWER_SECONDS = 5
_RECONNECT_SECONDS = 0.25
# The claim, or the turn, of a process that has frozen or whose host has died, ends after this long.
_SETTINGS = f"""SET idle_session_timeout = '{claims.LAPSE_SECONDS}s';
                SET idle_in_transaction_session_timeout = '{claims.LAPSE_SECONDS}s'"""

_NOW = "extract(epoch FROM clock_timestamp())"
# The margin is for the way from here to Discord. A login in the future was dated by a wrong clock.
_LOG_IN = f"""UPDATE installation SET last_login = {_NOW}
              WHERE last_login NOT BETWEEN {_NOW} - {LOGIN_GAP_SECONDS + 0.2} AND {_NOW} + 1"""
_POLL_SECONDS = 0.25


class Membership:
    """The `Peers` of a process on PostgreSQL. A thread watches the connection that holds its claim."""

    def __init__(self, url: PostgresUrl, shards: Shards) -> None:
        self._url, self.shards = url, shards
        self.on_notice: list[Callable[[str], None]] = []
        self.on_back: list[Callable[[], None]] = []
        self.on_lost: list[Callable[[], None]] = []
        self.has_claim = False
        self._leaving = threading.Event()
        self._must_stop = asyncio.Event()
        self._reason = StoreUnusable()

    async def __aenter__(self) -> Membership:
        self._loop = asyncio.get_running_loop()
        with explained(self._url):
            await asyncio.to_thread(self._join)
        self.has_claim = True
        self._watcher = threading.Thread(target=self._watch, name="postgres-claim", daemon=True)
        self._watcher.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._leaving.set()
        self.has_claim = False
        self._db.cut()
        await asyncio.to_thread(self._watcher.join, claims.HEARTBEAT_SECONDS)

    def send(self, db: Db, notice: str) -> None:
        db.execute(f"SELECT pg_notify('{_CHANNEL}', ?)", (notice,))

    @asynccontextmanager
    async def one_at_a_time(self) -> AsyncIterator[None]:
        with explained(self._url), closing(await asyncio.to_thread(Connection, self._url, _SETTINGS)) as db:
            await _poll(db, f"SELECT 1 WHERE pg_try_advisory_lock({locks.TASK}, {locks.STARTING})")
            yield

    async def wait_to_log_in(self, *, first: bool) -> None:
        try:
            with closing(await asyncio.to_thread(Connection, self._url)) as db:
                await _poll(db, _LOG_IN)
        except (StoreUnavailable, StoreUnusable):
            # Players are better told that nothing can be saved than not answered. At worst Discord has us try again.
            await asyncio.sleep(LOGIN_GAP_SECONDS)

    async def replaced(self) -> StoreUnusable:
        await self._must_stop.wait()
        return self._reason

    def _join(self) -> None:
        db = Connection(self._url, _SETTINGS)
        try:
            pooler.check_keeps_sessions(db, self._url)
            db.run("BEGIN")
            claims.take(db, self.shards)
            schema.make_ready(db)
            db.run(f"LISTEN {_CHANNEL}")
            self._backend = db.run(
                "SELECT pid, extract(epoch FROM backend_start)::text FROM pg_stat_activity WHERE pid = pg_backend_pid()"
            ).fetchone()
            db.commit()
        except BaseException:
            db.close()
            raise
        self._db = db

    def _watch(self) -> None:
        while True:
            with closing(self._db), suppress(StoreUnavailable, psycopg.Error):
                self._listen()
            self._on_loop(self._note_loss)
            if not self._rejoin():
                return
            self._on_loop(self._note_return)

    def _listen(self) -> None:
        while not self._leaving.is_set():
            for notice in self._db.psycopg.notifies(timeout=claims.HEARTBEAT_SECONDS):
                self._on_loop(self._hear, notice.payload)
            with self._db.cut_after(_ANSWER_SECONDS):
                self._db.run("")

    def _rejoin(self) -> bool:
        """False if this process is to stop."""
        while not self._leaving.wait(_RECONNECT_SECONDS):
            try:
                if not self._clear_the_way():
                    continue
                self._join()
            except claims.ShardsTaken:
                reason = f"Another process took over shards {self.shards} while the database was out of reach."
                self._on_loop(self._stop, StoreUnusable(f"{reason} Run only one with each BLACKJACK_SHARDS."))
                return False
            except schema.NewerFormat as error:
                self._on_loop(self._stop, error)
                return False
            except (StoreUnavailable, StoreUnusable, psycopg.Error) as error:
                log.debug("Still no database: %s", error)
            else:
                return True
        return False

    def _clear_the_way(self) -> bool:
        """False while the database is empty: it is being restored, and new tables would be in the way."""
        with closing(Connection(self._url)) as db, db.cut_after(_ANSWER_SECONDS):
            pooler.check_keeps_sessions(db, self._url)
            # If only the network failed, our old connection still holds the claim. If it does not, a pooler may have
            # given its backend to another client.
            sql = f"""SELECT pg_terminate_backend(pid, 2000) FROM pg_stat_activity
                      WHERE pid = ? AND extract(epoch FROM backend_start)::text = ? AND pid IN (
                          SELECT pid FROM pg_locks WHERE locktype = 'advisory'
                          AND classid = {locks.SHARD} AND objid = {self.shards.first} AND objsubid = 2)"""
            db.execute(sql, self._backend)
            return schema.stored_version(db) > 0

    def _on_loop(self, action: Callable[..., None], *args: object) -> None:
        def unless_leaving() -> None:
            if not self._leaving.is_set():
                action(*args)

        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(unless_leaving)

    def _hear(self, notice: str) -> None:
        for listener in self.on_notice:
            listener(notice)

    def _note_loss(self) -> None:
        log.warning("The connection to PostgreSQL is lost. Play and clocks stop until it is back.")
        self.has_claim = False
        for listener in self.on_lost:
            listener()

    def _note_return(self) -> None:
        log.info("PostgreSQL is back.")
        self.has_claim = True
        for listener in self.on_back:
            listener()

    def _stop(self, reason: StoreUnusable) -> None:
        self._reason = reason
        self._must_stop.set()


async def _poll(db: Connection, sql: str) -> None:
    """Run the statement until it gives or changes a row. Unlike a wait in the server, this can be cancelled."""
    while True:
        attempt = asyncio.get_running_loop().run_in_executor(None, db.run, sql)
        try:
            with db.cut_after(_ANSWER_SECONDS):
                if (await asyncio.shield(attempt)).rowcount:
                    return
        except asyncio.CancelledError:
            db.cut()
            await asyncio.gather(attempt, return_exceptions=True)  # It must not be closed while a thread uses it.
            raise
        await asyncio.sleep(_POLL_SECONDS)
