import shutil

from tests.process.hands import open_hand
from tests.support import exported
from tests.wire.process import BotProcess
from tests.wire.standin import Seat, buttons_of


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

    # Restore as docs/hosting.md says, and the hand is open again.
    await discord.click(Seat(42), hand, "Stay")
    await bot.stop()
    for file in tmp_path.glob("blackjack.db*"):
        file.unlink()
    shutil.copy(tmp_path / "copy.db", database)
    discord.commands = {}
    await bot.start()
    assert exported(database, "player")[0]["staked"] == 10
    assert "Deal again" in buttons_of((await discord.click(Seat(42), hand, "Stay")).reply)


async def test_a_test_server_gets_the_commands(discord, stopped):
    stopped.env["BLACKJACK_TEST_GUILD"] = "1001"
    async with stopped:
        assert set(discord.commands) == {"blackjack", "blackjack-admin"}
        assert "to server 1001" in stopped.log.read_text()
