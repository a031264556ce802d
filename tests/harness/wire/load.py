"""A crowd of players, and what playing for them costs a bot's process."""

from __future__ import annotations

import asyncio
import random
import time

from tests.harness.wire.process import BotProcess
from tests.harness.wire.standin import Exchange, Json, Seat, Standin, buttons_of


def next_move(message: Json, dice: random.Random) -> str | None:
    """A random button that plays on, or None when the round is over."""
    weights = {"Hit": 4, "Stay": 5, "Double": 1, "Split": 8, "Surrender": 0.3, "Insurance": 1, "No insurance": 2}
    moves = [label for label in buttons_of(message) if label in weights]
    return dice.choices(moves, [weights[move] for move in moves])[0] if moves else None


async def play(discord: Standin, seat: Seat, until: float, think: float, log: list[Exchange], bet: int = 10) -> None:
    """One player, dealing and playing until the clock passes `until`."""
    dice, message = random.Random(seat.user), None
    await asyncio.sleep(dice.uniform(0, think))
    while time.perf_counter() < until:
        move = message and next_move(message, dice)
        exchange = await (
            discord.click(seat, message, move) if move else discord.slash(seat, "blackjack start", bet=bet)
        )
        log.append(exchange)
        message = None if exchange.private else exchange.reply
        await asyncio.sleep(min(dice.uniform(0.5, 1.5) * think, until - time.perf_counter()))


def crowd(players: int) -> list[Seat]:
    return [Seat(user=10_000 + n, channel=2000 + n // 4, guild=1000 + n // 40) for n in range(players)]


async def open_hand(discord: Standin) -> tuple[Seat, Json]:
    """A hand that waits for a move, and its player."""
    while True:
        seat = Seat(random.randrange(500, 10_000))
        hand = (await discord.slash(seat, "blackjack start", bet=10)).reply
        if "Hit" in buttons_of(hand):
            return seat, hand


async def measure(discord: Standin, bot: BotProcess, players: int, seconds: float, think: float) -> Json:
    await asyncio.sleep(2.5)
    log: list[Exchange] = []
    began, cpu, requests = time.perf_counter(), bot.cpu_seconds(), discord.requests
    await asyncio.gather(*(play(discord, seat, began + seconds, think, log) for seat in crowd(players)))
    waits = sorted(each.shown - each.sent for each in log if each.shown) or [float("nan")]
    return {
        "bot": bot.module,
        "actions": len(log),
        "unanswered": sum(not each.shown for each in log),
        "refused": sum(each.private for each in log),
        "per_second": round(len(waits) / (time.perf_counter() - began)),
        "p50_ms": round(waits[len(waits) // 2] * 1000, 1),
        "p99_ms": round(waits[len(waits) * 99 // 100] * 1000, 1),
        "cpu_ms_per_action": round((bot.cpu_seconds() - cpu) / len(log) * 1000, 2),
        "requests_per_action": round((discord.requests - requests) / len(log), 2),
        "pictures_per_action": round(discord.uploads / len(log), 2),
        "kb_uploaded_per_action": round(discord.uploaded / len(log) / 1024, 1),
        "rss_mb": round(bot.rss_mb()),
        "faults": sorted(set(discord.faults)),
    }
