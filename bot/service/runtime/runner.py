"""Runs a service function as one transaction, with the time and the entropy that it may not fetch itself."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from bot.service import damage
from bot.service.context import Effects, Tx
from bot.service.refusals import RoundSetAside
from bot.service.runtime.world import World
from bot.store import DamagedRound, Db, Lock, Store, StoreBusy, StoreUnavailable, config, is_damage

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")


class Runner:
    """Each of `on_commit` is given what must follow a commit. Each of `on_failure` hears of a write that failed."""

    def __init__(self, store: Store, world: World, now: Callable[[], float]) -> None:
        self.store, self._world, self.now = store, world, now
        self.on_commit: list[Callable[[Effects], None]] = []
        self.on_failure: list[Callable[[], None]] = []
        self._hash_key = b""
        self._failing = False
        self._damage_logged = False

    async def open(self) -> None:
        self._hash_key = await self.store.read(lambda db: config.meta(db, "hash_key"))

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
            return tx.effects, action(tx)

        try:
            effects, result = await self.store.write(work, lock, seconds)
        except StoreUnavailable as error:
            self._note_failure(error)
            raise
        except Exception as error:
            if is_damage(error):
                self._note_damage(error)
            raise
        if self._failing:
            self._note_recovery()
        for listener in self.on_commit:
            listener(effects)
        return result

    async def read(self, query: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        now = self.now()
        try:
            return await self.store.read(lambda db: query(self._tx(db, now), *args, **kwargs))
        except DamagedRound as damaged:
            raise await self.set_aside(damaged, Lock()) from None

    async def set_aside(self, damaged: DamagedRound, lock: Lock) -> RoundSetAside:
        if await self.write_within(None, lock, partial(damage.put_aside, damaged=damaged)):
            damage.report(damaged)
        await self._complete_pending(damaged.round_id, lock)
        return RoundSetAside(damaged.round_id)

    async def _complete_pending(self, round_id: int, lock: Lock) -> None:
        """If this fails, `refund` does it later."""
        try:
            await self.write(lock, damage.complete_pending, round_id)
        except Exception as error:
            if not (isinstance(error, StoreUnavailable | RoundSetAside) or is_damage(error)):
                raise

    def _tx(self, db: Db, now: float) -> Tx:
        world = self._world
        return Tx(db=db, now=now, new_secret=world.new_secret, make_shoe=world.make_shoe, hash_key=self._hash_key)

    def _note_failure(self, error: StoreUnavailable) -> None:
        if not self._failing and not isinstance(error, StoreBusy):
            self._failing = True
            log.warning("Cannot write to the database (%s). Check free space, and programs that lock it.", error)
        for listener in self.on_failure:
            listener()

    def _note_damage(self, error: Exception) -> None:
        if not self._damage_logged:
            self._damage_logged = True
            log.warning(
                "The database is damaged (%s). Restart the bot, which mends what it can. "
                "If this comes again, restore a backup.",
                error,
            )

    def _note_recovery(self) -> None:
        self._failing = False
        log.info("The database works again.")
        for listener in self.on_failure:  # It may have been failing until just now.
            listener()
