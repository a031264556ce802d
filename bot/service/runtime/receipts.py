"""Saves what became of each screen, in batches, so that a press costs no second commit."""

import asyncio
import logging
import math
from collections.abc import Iterable
from itertools import islice

from bot.service.game import delivery
from bot.service.game.delivery import DeliveryStatus, NewMessageReceipt, Receipt
from bot.service.refusals import RoundSetAside
from bot.service.runtime.alarm import Alarm
from bot.service.runtime.runner import Runner
from bot.store import Lock, StoreUnavailable

log = logging.getLogger(__name__)

GATHER_SECONDS = 0.25
_URGENT_GAP_SECONDS = 0.08  # A new or refused message is saved at once, unless another just has been.
_RETRY_SECONDS = 2
_SERVERS_AT_ONCE = 50


class Receipts:
    """Records which screens Discord has shown, so that turn clocks can start.

    A record lost in a crash is harmless: the screen is drawn again.
    """

    def __init__(self, runner: Runner, gather_seconds: float) -> None:
        self._runner, self._gather_seconds = runner, gather_seconds
        self._waiting: dict[Lock, list[Receipt | NewMessageReceipt]] = {}
        self._urgent: dict[Lock, None] = {}
        self._last_urgent = -math.inf
        self._alarm, self._soon = Alarm(runner.now, self._save_all), Alarm(runner.now, self._save_urgent)

    def add(self, lock: Lock, news: Receipt | NewMessageReceipt) -> None:
        lock = self._runner.shared_lock(lock)
        self._waiting.setdefault(lock, []).append(news)
        if isinstance(news, Receipt) and news.status is DeliveryStatus.SHOWN:
            self._alarm.ring_by(self._runner.now() + self._gather_seconds)
        else:
            self._urgent[lock] = None
            self._soon.ring_by(self._last_urgent + min(_URGENT_GAP_SECONDS, self._gather_seconds))

    def hurry(self) -> None:
        self._last_urgent = -math.inf  # The clock may have been set back.
        self._alarm.ring_now()

    async def close(self) -> None:
        await self._alarm.close()
        await self._soon.close()
        await self._save_all(0)

    async def _save_all(self, _late: float) -> None:
        await self._save_each(self._waiting)

    async def _save_urgent(self, _late: float) -> None:
        self._last_urgent = self._runner.now()
        urgent, self._urgent = self._urgent, {}
        await self._save_each(urgent)

    async def _save_each(self, which: Iterable[Lock]) -> None:
        locks = iter(list(which))
        while some := list(islice(locks, _SERVERS_AT_ONCE)):
            await asyncio.gather(*(self._save(lock) for lock in some))

    async def _save(self, lock: Lock) -> None:
        news = self._waiting.pop(lock, [])  # Only now, so that a stop which cancels this task loses none.
        if news:
            await self._record(lock, news)

    async def _record(self, lock: Lock, news: list[Receipt | NewMessageReceipt]) -> None:
        try:
            await self._runner.write(lock, delivery.record, news)
        except (StoreUnavailable, RoundSetAside):
            self._waiting[lock] = news + self._waiting.get(lock, [])
            self._alarm.ring_by(self._runner.now() + _RETRY_SECONDS)
        except Exception:
            sessions = {each.session for each in news}
            if len(sessions) == 1:
                log.exception("Could not record what was shown.")
                return
            # One by one, so that the session at fault costs no other its clock.
            for session in sessions:
                await self._record(lock, [each for each in news if each.session == session])
