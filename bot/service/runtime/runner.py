"""Runs a service function as one transaction, with the time and the entropy that it may not fetch itself."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import Concatenate, ParamSpec, TypeVar

from bot.service.context import Effects, Tx
from bot.service.game import damage, handover
from bot.service.refusals import RoundSetAside
from bot.service.run import Run
from bot.service.runtime.environment import Environment
from bot.store import CommitUnknown, DamagedRound, Db, Lock, Store, StoreBusy, StoreUnavailable, config, is_damage
from bot.store.peers import Peers

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_WRITES_AT_ONCE = 25


class Runner:
    """Runs service functions as transactions, and tells its listeners how each write went.

    Each of `on_commit` is given what must follow a commit. Each of `on_failure` hears of a write that failed.

    Each of `on_doubt` hears of one that may have been made after all, and so must take up whatever it left to do.

    `damaged` says that a query, or the check of a backup, has met a damaged database. Only a restart clears it.
    """

    def __init__(self, store: Store, environment: Environment, now: Callable[[], float], peers: Peers) -> None:
        self.store, self._environment, self.now, self.peers = store, environment, now, peers
        self.on_commit: list[Callable[[Effects], None]] = []
        self.on_failure: list[Callable[[], None]] = []
        self.on_doubt: list[Callable[[], None]] = []
        self._hash_key = b""
        self.failing = False
        self.damaged = False
        peers.on_back.append(self._begin_run)

    async def open(self) -> None:
        self._hash_key = await self.store.read(lambda db: config.meta(db, "hash_key"))
        self._begin_run()

    def _begin_run(self) -> None:
        """Replace every unused secret. A database that was out of reach may have come back as an older copy."""
        self._run = Run(self._environment.new_secret(), self.now())

    async def write(
        self, lock: Lock, action: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self.write_within(None, lock, lambda tx: action(tx, *args, **kwargs))

    async def write_within(self, seconds: float | None, lock: Lock, action: Callable[[Tx], T]) -> T:
        clock = asyncio.get_running_loop().time
        began, seconds_left = clock(), seconds
        retried: set[int] = set()
        while True:
            try:
                return await self._write_once(seconds_left, lock, action)
            except DamagedRound as damaged:
                refusal = await self.set_aside(damaged, lock)
                if not isinstance(damaged, damage.RetryWithoutRound) or damaged.round_id in retried:
                    raise refusal from None
                retried.add(damaged.round_id)
            if seconds is not None:
                seconds_left = seconds - (clock() - began)

    async def _write_once(self, seconds: float | None, lock: Lock, action: Callable[[Tx], T]) -> T:
        now = self.now()  # Here, since the loop's clock is not seen from the database's thread.

        def work(db: Db) -> tuple[Effects, T]:
            tx = self._tx(db, now)
            result = action(tx)
            for notice in handover.take_notices(tx):
                self.peers.send(db, str(notice))
            return tx.effects, result

        try:
            effects, result = await self.store.write(work, lock, seconds)
        except StoreUnavailable as error:
            self._note_failure(error)
            raise
        except Exception as error:
            self._look_for_damage(error)
            raise
        if self.failing:
            self._note_recovery()
        for listener in self.on_commit:
            listener(effects)
        return result

    def shared_lock(self, lock: Lock) -> Lock:
        """Changes for which this is the same can be made in one write, under it."""
        return Lock() if self.store.has_one_writer else lock

    async def write_each(self, parts: Iterable[tuple[Lock, T]], action: Callable[[Tx, list[T]], object]) -> None:
        """One write for each lock, which is given its parts. Raises the first failure, once its group has ended."""
        by_lock: dict[Lock, list[T]] = {}
        for lock, part in parts:
            by_lock.setdefault(self.shared_lock(lock), []).append(part)
        locks = iter(by_lock)
        while group := list(islice(locks, _WRITES_AT_ONCE)):
            writes = (self.write(lock, action, by_lock[lock]) for lock in group)
            for outcome in await asyncio.gather(*writes, return_exceptions=True):
                if isinstance(outcome, BaseException):
                    raise outcome

    async def read(self, query: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        now = self.now()
        try:
            return await self.store.read(lambda db: query(self._tx(db, now), *args, **kwargs))
        except DamagedRound as damaged:
            self._look_for_damage(damaged)
            raise await self.set_aside(damaged) from None
        except Exception as error:
            self._look_for_damage(error)
            raise

    async def set_aside(self, damaged: DamagedRound, lock: Lock | None = None) -> RoundSetAside:
        """`lock` is that of the write which met the damage."""
        lock = lock or await self.read(damage.lock_of, damaged.round_id)
        if await self.write_within(None, lock, partial(damage.put_aside, damaged=damaged)):
            damage.report(damaged)
        await self._complete_pending(damaged.round_id)
        return RoundSetAside(damaged.round_id)

    async def _complete_pending(self, round_id: int) -> None:
        """If this fails, `refund` does it later."""
        try:
            for guild in await self.read(damage.servers_waiting_for, round_id):
                await self.write(Lock(guild=guild), damage.complete_pending, guild)
        except Exception as error:
            if not (isinstance(error, StoreUnavailable | RoundSetAside) or is_damage(error)):
                raise

    def _tx(self, db: Db, now: float) -> Tx:
        return Tx(
            db=db,
            now=now,
            run=self._run,
            new_secret=self._environment.new_secret,
            make_shoe=self._environment.make_shoe,
            hash_key=self._hash_key,
            shards=self.peers.shards,
        )

    def _note_failure(self, error: StoreUnavailable) -> None:
        if not self.failing and not isinstance(error, StoreBusy):
            self.failing = True
            log.warning(
                "Cannot write to the database (%s). Check free space, programs that lock it, and any server it is on.",
                error,
            )
        for listener in self.on_failure:
            listener()
        if isinstance(error, CommitUnknown):
            for listener in self.on_doubt:
                listener()

    def _look_for_damage(self, error: Exception) -> None:
        """A round that does not replay is no damage to the file, unless the file is why it cannot be read."""
        cause = next(filter(is_damage, (error, error.__cause__)), None)
        if cause and not self.damaged:
            self.damaged = True
            log.warning(
                "The database is damaged (%s). Stop the bot, and restore a backup with `blackjack-bot restore FILE`.",
                cause,
            )

    def _note_recovery(self) -> None:
        self.failing = False
        log.info("The database works again.")
        for listener in self.on_failure:  # It may have been failing until just now.
            listener()
