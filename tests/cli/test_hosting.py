import asyncio
from types import SimpleNamespace

import pytest

from bot.cli import hosting
from bot.cli.login import Unreachable
from bot.store import StoreUnavailable, StoreUnusable
from bot.store.postgres.errors import Disconnected, NotReady
from bot.store.postgres.url import PostgresUrl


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


async def test_a_database_that_is_not_ready_is_waited_for_until_it_is_wrong(monkeypatch):
    pauses = []

    async def fail(_settings, _stop, _monitor):
        raise NotReady("Down.") if len(pauses) < 5 else StoreUnusable("Wrong password.")

    async def pause(seconds, _stop):
        pauses.append(seconds)

    monkeypatch.setattr(hosting, "_run_once", fail)
    monkeypatch.setattr(hosting, "_pause", pause)
    with pytest.raises(StoreUnusable, match="Wrong password"):
        await hosting.run_until_stopped(None, asyncio.Event())
    assert pauses == [2, 4, 8, 10, 10]


@pytest.mark.parametrize(
    ("cause", "kind"), [(Disconnected("gone"), NotReady), (StoreUnavailable("denied"), StoreUnusable)]
)
async def test_a_database_that_goes_away_half_way_through_the_start_is_waited_for(cause, kind):
    async def login(_token):
        try:
            raise cause
        except StoreUnavailable:
            raise StoreUnusable("It failed.") from None

    with pytest.raises(StoreUnusable) as raised:
        await hosting._start(SimpleNamespace(login=login), SimpleNamespace(database=PostgresUrl(""), token=""))
    assert type(raised.value) is kind
