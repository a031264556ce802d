"""Two real processes on one PostgreSQL database. They are slow to start, so one test takes them through it all."""

import asyncio
import signal

import aiohttp
import pytest

from tests.harness.postgres import PASSWORD, free_port, run_sql
from tests.harness.support import faults_in, stored, until
from tests.harness.wire.process import BotProcess
from tests.harness.wire.standin import Seat, buttons_of, text_of
from tests.process.hands import open_hand
from tests.process.kills import assert_stored, player
from tests.store.postgres.support import IN_FIRST, IN_SECOND


class Shard(BotProcess):
    def __init__(self, discord, folder, url, number):
        self.url, self.number, self.port = url, number, free_port()
        settings = {"BLACKJACK_SHARDS": f"{number}/2", "BLACKJACK_METRICS": f"127.0.0.1:{self.port}"}
        folder.mkdir()
        super().__init__(discord, folder, BLACKJACK_DB=url.text, BLACKJACK_LOG_LEVEL="DEBUG", **settings)

    async def start(self):
        def has_connected():
            assert self.process.returncode is None, self.log.read_text()
            run_sql(self.url, "UPDATE installation SET last_login = 0")  # The stand-in needs no gap between logins.
            return self.number in self.discord.shards

        await until(lambda: self.number not in self.discord.shards)
        await self.spawn()
        await until(has_connected)

    async def get(self, path):
        async with aiohttp.request("GET", f"http://127.0.0.1:{self.port}{path}") as response:
            return response.status, await response.text()

    async def until_health(self, status):
        async with asyncio.timeout(30):
            while (await self.get("/healthz"))[0] != status:
                await asyncio.sleep(0.05)


@pytest.fixture
async def shards(discord, tmp_path, postgres):
    both = [Shard(discord, tmp_path / str(number), postgres, number) for number in (0, 1)]
    try:
        await asyncio.gather(*(each.start() for each in both))
        yield both
    finally:
        await asyncio.gather(*(each.stop(signal.SIGKILL) for each in both))


async def test_two_processes_share_a_bot_through_kills_and_a_crash_of_the_database(
    discord, shards, postgres, postgres_server, tmp_path
):
    assert discord.syncs == 1
    await a_second_claim_is_refused(Shard(discord, tmp_path / "rival", postgres, 1))
    await leaving_reaches_the_other_process(discord, postgres)
    await a_game_outside_the_bots_servers_stays_with_the_process_that_drew_it(discord, postgres)
    await a_kill_loses_nothing_and_disturbs_nobody_else(discord, shards, postgres)
    await play_resumes_after_the_database_crashes(discord, shards, postgres, postgres_server)
    assert await asyncio.gather(*(each.stop() for each in shards)) == [0, 0] and faults_in(postgres) == []
    for log in (each.log.read_text() for each in shards):
        assert PASSWORD not in log and "ERROR" not in log and "Traceback" not in log, log


async def a_second_claim_is_refused(rival):
    status, output = await rival.run_to_exit()
    assert (status, len(output.splitlines())) == (78, 1) and "already runs 1/2" in output
    rival.discord.connected.set()


async def leaving_reaches_the_other_process(discord, postgres):
    """Only the process that a private hand was played on holds the token that can edit it."""
    for user, command, options in ((1, "break", {"length": "day"}), (2, "forget", {})):
        here, there = Seat(user, 11, IN_FIRST), Seat(user, 20 + user, IN_SECOND, name="Quinn")
        hand = await open_hand(discord, there, private=True)
        table = (await discord.slash(there, "blackjack table")).reply
        assert "Quinn" in text_of(table)
        await until(lambda: stored(postgres, "SELECT 1 FROM sessions WHERE message IS NULL") == [])
        await discord.click(here, (await discord.slash(here, f"blackjack {command}", **options)).reply, "Confirm")
        await until(lambda hand=hand: "Hit" not in buttons_of(discord.messages[hand["id"]]))
        await until(lambda table=table: "Quinn" not in text_of(discord.messages[table["id"]]))
    assert "on a break" in (await discord.slash(Seat(1, 21, IN_SECOND), "blackjack start")).text


async def a_kill_loses_nothing_and_disturbs_nobody_else(discord, shards, postgres):
    results = {IN_FIRST: {}, IN_SECOND: {}}
    seats = [Seat(100 + n, 30 + n, guild) for n, guild in enumerate([IN_FIRST, IN_SECOND] * 5)]
    crowd = [asyncio.create_task(player(discord, seat, results[seat.guild])) for seat in seats]

    async def plays_on(guild):
        seen = len(results[guild])
        await until(lambda: len(results[guild]) >= seen + 3)

    hand = await open_hand(discord, Seat(3, 12, IN_FIRST))
    await plays_on(IN_FIRST)
    await shards[0].stop(signal.SIGKILL)
    await plays_on(IN_SECOND)
    await shards[0].start()
    assert "Review" in buttons_of((await discord.click(Seat(3, 12, IN_FIRST), hand, "Stay")).reply)
    await plays_on(IN_FIRST)
    for task in crowd:
        if not task.cancel():
            task.result()
    assert_stored(postgres, results[IN_FIRST] | results[IN_SECOND])


async def play_resumes_after_the_database_crashes(discord, shards, postgres, server):
    seat = Seat(4, 13, IN_SECOND)
    hand = await open_hand(discord, seat)
    clock = f"FROM sessions WHERE message = {hand['id']} AND running = 1"
    await until(lambda: stored(postgres, f"SELECT 1 {clock}"))
    # Its time runs out while the database is down.
    run_sql(postgres, f"UPDATE sessions SET deadline = 1, wake_at = 1 WHERE id = (SELECT id {clock})")
    server.crash()
    try:
        await shards[1].until_health(503)
        refused = await discord.click(seat, hand, "Stay")
        assert refused.private and "cannot save" in refused.text
        metrics = (await shards[1].get("/metrics"))[1]
        assert "blackjack_database_up 0" in metrics and "blackjack_shards_connected 1" in metrics
    finally:
        server.start()
    for each in shards:
        await each.until_health(200)
    await until(lambda: stored(postgres, f"SELECT 1 {clock} AND deadline > 1"))
    assert "Review" in buttons_of((await discord.click(seat, hand, "Stay")).reply)


async def a_game_outside_the_bots_servers_stays_with_the_process_that_drew_it(discord, postgres):
    seat = Seat(5, 14, IN_SECOND + 2**23, bot_absent=True)
    hand = await open_hand(discord, seat)
    await until(lambda: stored(postgres, "SELECT 1 FROM sessions WHERE guild = 0 AND shard = 1 AND running = 1"))
    direct = Seat(5, 15, None)  # Discord sends these to the first shard.
    await discord.click(direct, (await discord.slash(direct, "blackjack break", length="day")).reply, "Confirm")
    await until(lambda: "Hit" not in buttons_of(discord.messages[hand["id"]]))
