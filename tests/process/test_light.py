"""What the real process keeps in memory."""

from pathlib import Path

from tests.harness.support import until
from tests.harness.wire.load import open_hand
from tests.harness.wire.process import BotProcess
from tests.harness.wire.standin import Seat, buttons_of


def has_loaded(pid, name):
    return name in Path(f"/proc/{pid}/maps").read_text()


async def test_workers_and_fonts_are_loaded_only_when_they_are_needed(discord, tmp_path):
    async with BotProcess(discord, tmp_path, BLACKJACK_BACKUPS="off") as bot:
        assert bot.workers() == []
        seat, hand = await open_hand(discord)
        assert "Why?" in buttons_of((await discord.click(seat, hand, "Hint")).reply)
        assert any(has_loaded(each, "numpy") for each in bot.workers())
        assert not any(has_loaded(each, "aiohttp") for each in bot.workers())
        assert not has_loaded(bot.process.pid, "numpy") and not has_loaded(bot.process.pid, "NotoSansCJK")

        await discord.slash(Seat(42, name="さくら"), "blackjack start")
        await until(lambda: has_loaded(bot.process.pid, "NotoSansCJK"))
