import asyncio

from bot.cli import hosting
from bot.cli.login import Unreachable


async def test_a_day_without_discord_backs_off_and_stays_within_the_logins(monkeypatch):
    pauses = []

    async def fail(_settings, _stop, _monitor):
        raise Unreachable("Down.", wait_seconds=45 if len(pauses) == 1 else 0)

    async def pause(seconds, stop):
        pauses.append(seconds)
        if sum(pauses) >= 86_400:
            stop.set()

    monkeypatch.setattr(hosting, "_run_once", fail)
    monkeypatch.setattr(hosting, "_pause", pause)
    await hosting.run_until_stopped(None, asyncio.Event())
    assert pauses[:8] == [2, 45, 8, 16, 32, 64, 90, 90]
    assert len(pauses) < 1_000
