"""Redrawing the games that another process has changed in this one's servers."""

import logging

from bot.service.game import handover
from bot.service.game.handover import Notice
from bot.service.refusals import RoundSetAside
from bot.service.runtime.alarm import Alarm
from bot.service.runtime.runner import Runner
from bot.store import StoreUnavailable

log = logging.getLogger(__name__)


class Notices:
    """A queue of other processes' notices, each of which names a game to redraw.

    A notice lost in a crash is harmless: the next start draws every screen that is yet to be shown.
    """

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._waiting: list[Notice] = []
        self._alarm = Alarm(runner.now, self._redraw_all)
        runner.peers.on_notice.append(self._hear)

    async def close(self) -> None:
        await self._alarm.close()

    def _hear(self, text: str) -> None:
        notice = Notice.parse(text)
        if self._runner.peers.shards.owns(notice.address.lock.guild, notice.address.shard):
            self._waiting.append(notice)
            self._alarm.ring_now()

    async def _redraw_all(self, _late: float) -> None:
        while self._waiting:
            notice = self._waiting[0]
            try:
                await self._runner.write(notice.address.lock, handover.redraw, notice)
            except StoreUnavailable:
                raise  # The alarm rings again.
            except RoundSetAside:
                pass
            except Exception:
                log.exception("Could not draw what another process changed.")
            del self._waiting[0]
