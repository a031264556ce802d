"""A real process that starts before PostgreSQL does, and whose workers then freeze."""

import os
import signal
from pathlib import Path

import aiohttp

from tests.harness.postgres import PASSWORD, free_port
from tests.harness.support import until
from tests.harness.wire.process import BotProcess
from tests.harness.wire.standin import Seat


async def health(port):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/healthz") as response:
        return response.status, await response.text()


async def test_the_bot_waits_for_postgres_and_stops_cleanly_whatever_is_stuck(
    discord, tmp_path, postgres, postgres_server
):
    port = free_port()
    bot = BotProcess(discord, tmp_path, BLACKJACK_DB=postgres.text, BLACKJACK_METRICS=f"127.0.0.1:{port}")
    impatient = BotProcess(discord, tmp_path, BLACKJACK_DB=postgres.text)
    impatient.log = tmp_path / "impatient.log"
    postgres_server.crash()
    try:
        try:
            for each in (bot, impatient):
                await each.spawn()
            await until(lambda: all("Trying again in" in each.log.read_text() for each in (bot, impatient)))
            status, text = await health(port)
            assert status == 503 and "database" in text and not discord.connected.is_set()
            assert await impatient.stop() == 0
        finally:
            postgres_server.start()
        await until(lambda: "Connected to Discord" in bot.log.read_text())
        assert await health(port) == (200, "ok\n")

        await until(lambda: not bot.workers())  # Those that the health check tried do not stay.
        await discord.slash(Seat(42), "blackjack chart")
        workers = bot.workers()
        for worker in workers:
            os.kill(worker, signal.SIGSTOP)
        assert await health(port) == (503, "A worker of the coach is stuck, or cannot be started.\n")
        assert await bot.stop() == 0 and not any(Path(f"/proc/{each}").exists() for each in workers)
    finally:
        for each in (bot, impatient):
            await each.stop(signal.SIGKILL)
    log = bot.log.read_text()
    assert PASSWORD not in log and "ERROR" not in log and "Traceback" not in log, log
