import asyncio
import signal

import pytest

from tests.harness.support import exported, until
from tests.harness.wire.standin import Seat, text_of
from tests.process.tournament import play_out, start_tournament


@pytest.mark.slow
async def test_kills_lose_no_entry_hand_or_buy_in_and_an_import_goes_on(discord, bot, database):
    board, seats = await start_tournament(discord, 6, hands=4, buy_in=100)
    admin, rows = (
        Seat(1, guild=1002, admin=True),
        "".join(f"{411_111_111_111_110_000 + n},{n}\n" for n in range(1, 2_001)),
    )
    preview = (await discord.slash(admin, "blackjack-admin import", file=("a.csv", f"id,chips\n{rows}".encode()))).reply
    playing = asyncio.gather(*(play_out(discord, board, seat, [], run=0.05, patience=0.5) for seat in seats))
    for _ in range(2):
        await discord.click(admin, preview, "Confirm")
        await asyncio.sleep(0.1)
        await bot.stop(signal.SIGKILL)
        await bot.start()
    await playing
    await until(lambda: "final result" in text_of(discord.messages[board]))
    assert (await discord.click(admin, preview, "Confirm")).shown
    await until(lambda: "balances imported" in text_of(discord.messages[preview["id"]]))
    (record,) = exported(database, "tournament")
    assert [each["played"] for each in record["entrants"]] == [4] * 6 and len(
        exported(database, "tournament_round")
    ) == 24
    chips = {
        guild: [each["chips"] for each in exported(database, "player") if each["guild"] == guild]
        for guild in ("1001", "1002")
    }
    assert round(sum(chips["1001"]), 1) == 6_000 and chips["1002"] == list(range(1, 2_001))
