"""`/healthz` and `/metrics`. It is imported only if they are asked for. No label names a user or a server."""

from __future__ import annotations

import asyncio
import logging

from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from bot.cli.config import ConfigError, ListenAddress
from bot.discord_ui.client import BlackjackBot
from bot.service.learning import grading
from bot.service.runtime.discord_clock import ticks
from bot.service.runtime.meter import Meter
from bot.store import StoreBusy, StoreUnavailable, is_damage

log = logging.getLogger(__name__)

_DATABASE_SECONDS = 2
_GATEWAY_SECONDS = 5  # A shard that has been quiet for longer is asked for a sign of life.
_ANSWER_BUCKETS = (0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 2, 3)
_TEXT_FORMAT = "text/plain; version=0.0.4; charset=utf-8"


class Monitor(Meter):
    """The web server for `/healthz` and `/metrics`.

    Open it with `async with`. Each try at reaching Discord makes a new `bot`, and this outlasts them.
    """

    def __init__(self, address: ListenAddress) -> None:
        self._address = address
        self.bot: BlackjackBot | None = None
        self._registry = ours = CollectorRegistry()
        ProcessCollector(registry=ours)
        self._answers = Histogram(
            "blackjack_answer_seconds",
            "From Discord making an interaction to our having answered it.",
            buckets=_ANSWER_BUCKETS,
            registry=ours,
        )
        self._refusals = Counter("blackjack_refusals", "Requests that were refused.", ["kind"], registry=ours)
        self._dropped = Counter("blackjack_dropped_interactions", "Those that came too late to answer.", registry=ours)
        self._shed = Counter("blackjack_shed_pictures", "Pictures left out in order to keep up.", registry=ours)
        self._queues = Gauge("blackjack_queue_length", "Work that is waiting or under way.", ["queue"], registry=ours)
        self._shards = Gauge("blackjack_shards", "Shards that this process runs.", registry=ours)
        self._connected = Gauge("blackjack_shards_connected", "Those that are connected to Discord.", registry=ours)
        self._database_up = Gauge("blackjack_database_up", "1 if the database can be read and written.", registry=ours)
        self._last_backup = Gauge(
            "blackjack_last_backup_timestamp_seconds", "When the newest daily backup was made, or 0.", registry=ours
        )
        self._backup_failing = Gauge("blackjack_backup_failing", "1 if the latest daily backup failed.", registry=ours)

    async def __aenter__(self) -> Monitor:
        app = web.Application()
        app.add_routes([web.get("/healthz", self._health), web.get("/metrics", self._metrics)])
        self._server = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._server.setup()
        try:
            await web.TCPSite(self._server, *self._address).start()
        except (OSError, UnicodeError) as error:
            await self._server.cleanup()
            raise ConfigError(
                f"Cannot listen on {self._address} ({getattr(error, 'strerror', None) or 'not an address'}). "
                "Give BLACKJACK_METRICS a free port, on an address of this machine."
            ) from None
        log.info("/healthz and /metrics are at http://%s.", self._address)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._server.cleanup()

    def answered(self, seconds: float) -> None:
        self._answers.observe(seconds)

    def refused(self, kind: str) -> None:
        self._refusals.labels(kind).inc()

    def dropped(self) -> None:
        self._dropped.inc()

    def shed_picture(self) -> None:
        self._shed.inc()

    async def _health(self, _: web.Request) -> web.Response:
        bot, faults = self.bot, []
        if bot is None or not await bot.services.connectivity.confirm_gateway(ticks() - _GATEWAY_SECONDS):
            faults.append("Not every shard is connected to Discord.")
        database_works, workers_answer = await asyncio.gather(self._check_database(), self._check_workers())
        if bot and bot.services.runner.damaged:
            faults.append("The database is damaged.")
        elif not database_works:
            faults.append("The database cannot be used.")
        if not workers_answer:
            faults.append("A worker of the coach is stuck, or cannot be started.")
        return web.Response(status=503 if faults else 200, text="\n".join([*(faults or ["ok"]), ""]))

    async def _metrics(self, _: web.Request) -> web.Response:
        self._database_up.set(await self._check_database())
        if bot := self.bot:
            self._shards.set(bot.shards_wanted)
            self._connected.set(bot.shards_connected)
            self._last_backup.set(bot.services.backups.last_success or 0)
            self._backup_failing.set(bot.services.backups.failing)
            for queue, length in bot.queue_lengths().items():
                self._queues.labels(queue).set(length)
        return web.Response(body=generate_latest(self._registry), headers={"Content-Type": _TEXT_FORMAT})

    async def _check_workers(self) -> bool:
        if self.bot is None or not self.bot.is_set_up:
            return True  # None is wanted yet.
        services = self.bot.services
        return all(await asyncio.gather(services.worker.is_answering(), services.background_worker.is_answering()))

    async def _check_database(self) -> bool:
        """Its query also measures the one queue that is stored."""
        if self.bot is None or not self.bot.is_set_up:
            return False
        runner = self.bot.services.runner
        try:
            async with asyncio.timeout(_DATABASE_SECONDS):
                self._queues.labels("grading").set(await runner.read(grading.backlog))
        except StoreBusy:
            pass  # Restarting a bot that is only busy would make things worse.
        except (StoreUnavailable, TimeoutError):
            return False
        except Exception as error:
            if not is_damage(error):  # The runner has noted that.
                raise
        return not (runner.failing or runner.damaged)
