import asyncio
from types import SimpleNamespace

import pytest

from bot.cli.login_budget import wait_for_spare_logins
from tests.harness.virtual import run_virtually

DAY = 86_400


class CountingDiscord:
    """Counts logins by the day, and stands for the client of each process."""

    def __init__(self, shard_count, used=0):
        self.shard_count, self.used = shard_count, [used, 0, 0]

    async def fetch_session_start_limits(self):
        day, second = divmod(asyncio.get_running_loop().time(), DAY)
        return SimpleNamespace(total=1_000, remaining=1_000 - self.used[int(day)], reset_after=(DAY - second) * 1_000)

    async def crash_for_two_days(self, shards):
        """Gives the longest wait."""
        now, longest = asyncio.get_running_loop().time, 0
        while (began := now()) < 2 * DAY:
            await wait_for_spare_logins(self)
            longest = max(longest, now() - began)
            for _ in range(shards):
                await asyncio.sleep(5)
                self.used[int(now() // DAY)] += 1
        return longest


@pytest.mark.parametrize(
    ("processes", "shards_each", "shard_count"), [(1, 1, None), (1, 16, None), (2, 1, 2), (8, 4, 32), (13, 10, 130)]
)
def test_a_crash_loop_never_uses_up_the_days_logins(processes, shards_each, shard_count):
    discord = CountingDiscord(shard_count)

    async def crash_all():
        await asyncio.gather(*(discord.crash_for_two_days(shards_each) for _ in range(processes)))

    run_virtually(crash_all())
    assert all(500 < used < 950 for used in discord.used[:2]), discord.used


def test_a_small_bot_that_keeps_crashing_is_still_tried_every_few_minutes():
    assert run_virtually(CountingDiscord(None).crash_for_two_days(1)) < 300


@pytest.mark.parametrize(("used", "seconds"), [(0, 0), (499, 0), (500, 217), (900, DAY + 1), (1_000, DAY + 1)])
def test_a_start_waits_only_once_half_are_gone(used, seconds):
    async def start():
        await wait_for_spare_logins(CountingDiscord(None, used))
        return asyncio.get_running_loop().time()

    assert run_virtually(start()) == seconds
