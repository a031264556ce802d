"""Puts the async parts of the service together."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from bot.service.runtime.backups import Backups
from bot.service.runtime.chores import Chores
from bot.service.runtime.connectivity import Connectivity, Gateway
from bot.service.runtime.crowd import Crowd
from bot.service.runtime.cup_closer import CupCloser
from bot.service.runtime.discord_clock import DiscordClock
from bot.service.runtime.environment import Environment
from bot.service.runtime.grader import Grader
from bot.service.runtime.index_cache import IndexCache
from bot.service.runtime.lookahead import Lookahead
from bot.service.runtime.meter import Meter
from bot.service.runtime.notices import Notices
from bot.service.runtime.receipts import GATHER_SECONDS, Receipts
from bot.service.runtime.runner import Runner
from bot.service.runtime.timekeeper import Timekeeper
from bot.service.runtime.timetable import timetables
from bot.service.runtime.worker import FOR_PLAYERS, IN_BACKGROUND, Worker
from bot.store import Store
from bot.store.peers import NoPeers, Peers
from bot.store.sqlite.daily_backups import BackupPlan


class Services:
    """The runner, timers and workers of one bot. Open it with `async with`, once the store is open."""

    def __init__(
        self,
        store: Store,
        environment: Environment,
        probe: Callable[[], Awaitable[None]],
        gateway: Gateway,
        *,
        peers: Peers | None = None,
        meter: Meter | None = None,
        backup_plan: BackupPlan | None = None,
    ) -> None:
        self.environment, self.meter, self._is_open = environment, meter or Meter(), False
        self.clock = DiscordClock(environment.host_time, self._resume)
        self.connectivity = Connectivity(probe, gateway, self._after_outage)
        self.runner = Runner(store, environment, self.clock.now, peers or NoPeers())
        # Two workers, so that a hint never queues behind grading or an import.
        self.worker = Worker(environment.make_worker, FOR_PLAYERS)
        self.background_worker = Worker(environment.make_worker, IN_BACKGROUND)
        self.timekeeper: Timekeeper = Timekeeper(self.runner, self.connectivity, keep_watch=not environment.simulated)
        self.receipts = Receipts(self.runner, 0 if environment.simulated else GATHER_SECONDS)
        self.crowd = Crowd()
        self.indexes = IndexCache(self.worker)
        self.grader = Grader(self.runner, self.background_worker, self.crowd, environment.grading_delay_seconds)
        self.lookahead = Lookahead(self.worker)
        self.chores = Chores(self.runner)
        self.cups = CupCloser(self.runner, self.grader)
        self._timetables = timetables(self.runner, self.connectivity)
        self.backups = Backups(self.runner, backup_plan, environment)
        self._notices = Notices(self.runner)
        self.runner.peers.on_back.append(self._resume)
        self.runner.on_doubt.append(self._resume)

    async def __aenter__(self) -> Services:
        await self.runner.open()
        self._is_open = True
        self._resume()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._is_open = False
        await self.backups.close()
        await self._notices.close()
        await self.timekeeper.close()
        await self.chores.close()
        await self.cups.close()
        for timetable in self._timetables:
            await timetable.close()
        await self.grader.close()
        await self.receipts.close()
        self.connectivity.close()
        self.worker.close()
        self.background_worker.close()

    def _resume(self) -> None:
        if self._is_open:
            self.timekeeper.resume()
            self.receipts.hurry()
            self.chores.resume()
            self.cups.resume()
            self._resume_timetables()
            self.backups.resume()
            self.grader.schedule()

    def _after_outage(self, brief: bool) -> None:
        self.timekeeper.resume(brief)
        self._resume_timetables()

    def _resume_timetables(self) -> None:
        for timetable in self._timetables:
            timetable.resume()
