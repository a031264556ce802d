"""Playing a whole tournament over the wire."""

import asyncio
import random

from tests.harness.wire.load import next_move
from tests.harness.wire.standin import Seat, buttons_of


async def start_tournament(discord, entrants, **terms):
    """The public message's id, and the seats."""
    seats = [Seat(100 + n, admin=n == 0, name=f"P{n}") for n in range(entrants)]
    board = (await discord.slash(seats[0], "blackjack tournament", **terms)).reply
    entered = await asyncio.gather(*(discord.click(seat, board, "Enter") for seat in seats[1:]))
    assert all(each.shown and not each.private for each in entered)
    await discord.click(seats[0], board, "Start")
    return board["id"], seats


async def play_out(discord, board, seat, log, run, patience=4):
    """Press on until no hand is left. If an answer does not come, press Play again."""
    dice, game, public = random.Random(seat.user), None, discord.messages[board]
    while True:
        await discord.connected.wait()
        label = game and (next_move(game, dice) or next((each for each in buttons_of(game) if "Deal" in each), None))
        if game and not label:
            return
        press = asyncio.ensure_future(discord.click(seat, game, label) if game else discord.click(seat, public, "Play"))
        answered = (await asyncio.wait([press], timeout=patience))[0]
        press.cancel()
        log.append(press.result() if answered else None)
        game = log[-1].reply if answered and log[-1].reply and log[-1].reply["embeds"] else None
        await asyncio.sleep(dice.uniform(0.5, 1.5) * run)
