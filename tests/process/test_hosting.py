import shutil

import pytest
from aiohttp import web

from tests.harness.support import exported, until
from tests.harness.wire.process import BotProcess
from tests.harness.wire.standin import Seat, Standin, buttons_of
from tests.process.hands import open_hand


class BlockedStandin(Standin):
    """Answers as the proxy in front of Discord does to an address that it has blocked."""

    async def _rest(self, request):
        self.requests += 1
        return web.Response(status=429, text="<html>1015</html>", headers={"Retry-After": "3600"})


class CutOffStandin(Standin):
    """Drops every request whose path holds `cut`."""

    cut = None

    async def _rest(self, request):
        if self.cut and self.cut in request.path:
            request.transport.abort()
            return web.Response()
        return await super()._rest(request)


async def test_a_wrong_token_is_one_line_and_changes_nothing(stopped, tmp_path):
    stopped.env["DISCORD_TOKEN"] = "Bot wrong"
    status, output = await stopped.run_to_exit()
    assert (status, len(output.splitlines())) == (78, 1) and "Reset Token" in output
    status, output = await stopped.run_to_exit("doctor")
    assert status == 78 and "FIX  Token" in output
    assert [file.name for file in tmp_path.iterdir()] == ["bot.log"]


async def test_beside_a_running_bot(discord, bot, tmp_path, database):
    hand = await open_hand(discord, Seat(42))
    other = BotProcess(discord, tmp_path)
    other.log = tmp_path / "other.log"
    status, output = await other.run_to_exit("run")
    assert (status, len(output.splitlines())) == (78, 1) and "Another instance" in output
    status, output = await other.run_to_exit("doctor")
    assert status == 0 and "in sync" in output and "FIX" not in output
    assert (await other.run_to_exit("backup", "copy.db"))[0] == 0
    discord.connected.set()

    # Put the backup in place by hand, and the hand is open again.
    await discord.click(Seat(42), hand, "Stay")
    await bot.stop()
    for file in tmp_path.glob("blackjack.db*"):
        file.unlink()
    shutil.copy(tmp_path / "copy.db", database)
    discord.commands = {}
    await bot.start()
    assert exported(database, "player")[0]["staked"] == 10
    assert "Review" in buttons_of((await discord.click(Seat(42), hand, "Stay")).reply)


async def test_a_test_server_gets_the_commands(discord, stopped):
    stopped.env["BLACKJACK_TEST_GUILD"] = "1001"
    async with stopped:
        assert set(discord.commands) == {"blackjack", "blackjack-admin", "Blackjack card"}
        assert "to server 1001" in stopped.log.read_text()


@pytest.mark.slow
@pytest.mark.usefixtures("discord")  # It skips where the stand-in cannot run.
async def test_a_blocked_address_is_named_and_waited_out(tmp_path):
    async with BlockedStandin() as blocked:
        bot = BotProcess(blocked, tmp_path)
        status, output = await bot.run_to_exit("doctor")
        assert status == 1 and "blocked this machine's IP address for 60 minutes" in output
        await bot.spawn()
        try:
            await until(lambda: "Trying again in 60 minutes" in bot.log.read_text())
        finally:
            status = await bot.stop()
        assert (status, blocked.requests) == (0, 2)


@pytest.mark.slow
@pytest.mark.usefixtures("discord")
async def test_the_bot_waits_for_a_network_that_fails_as_it_starts(tmp_path):
    async with CutOffStandin() as network:
        network.cut = "gateway"  # The last request of a start, when the database is already claimed.
        bot = BotProcess(network, tmp_path)
        await bot.spawn()
        try:
            await until(lambda: "Check the network. Trying again in 2 seconds" in bot.log.read_text())
            network.cut = None
            await until(network.connected.is_set)
            assert await open_hand(network, Seat(42))
        finally:
            status = await bot.stop()
    log = bot.log.read_text()
    assert status == 0 and "ERROR" not in log and bot.env["DISCORD_TOKEN"] not in log


async def test_commands_are_offered_everywhere_only_if_the_app_has_user_install(discord, stopped):
    async def installs():
        async with stopped:
            return {each["name"]: each["integration_types"] for each in discord.commands.values()}

    assert all(each == [0] for each in (await installs()).values())
    discord.user_install = True
    assert [name for name, kinds in (await installs()).items() if 1 in kinds] == ["blackjack"]
