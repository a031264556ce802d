"""What badges add to a press: the same hands, played with them and without, by turns in one run.

A press here has its picture and its grading but no HTTP, so a real one costs more and the share is smaller.
"""

import asyncio
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from types import SimpleNamespace
from unittest.mock import patch

from bot.core import FairShoe, Move, deal, limit_move, step
from bot.service.badges import awards
from bot.service.settings import Settings
from bot.store import config, grades
from tests.harness.stories import Story
from tests.harness.virtual import run_virtually

HANDS, PLAYERS = 300, 10
_WITHOUT: tuple[tuple[object, str, object], ...] = (
    (awards, "award_for_round", ()),
    (awards, "award", ()),
    (awards, "earned_in_round", {}),
    (grades, "extend_run", 0),
)


def hand(seed: int) -> tuple[str, list[Move]]:
    """Its cards and its moves."""
    state, moves = deal([10], FairShoe(bytes(32), [str(seed)])), []
    while not state.finished:
        moves.append(limit_move(state, 16 if state.dealer[0].points in (1, 7, 8, 9, 10) else 12))
        state, _ = step(state, moves[-1])
    return " ".join(map(str, state.cards)), moves


async def seconds_to_play(story: Story, user: int, cards: str, moves: list[Move], *, badges: bool) -> float:
    player = SimpleNamespace(id=user, display_name="Ann", admin=False, bot=False)
    with ExitStack() as patches:
        for module, name, nothing in _WITHOUT:  # Both are patched, since patching itself slows the next call.
            stand_in = getattr(module, name) if badges else lambda *_, nothing=nothing: nothing
            patches.enter_context(patch.object(module, name, stand_in))
        began = time.process_time()
        message = (await story.start(cards, user=player)).shown
        for move in moves:
            message = (await story.press(player, message, move.value)).shown
        await asyncio.sleep(3)  # It is graded.
        return time.process_time() - began


async def main(database: Path) -> None:
    story, taken, presses = Story(database), {True: [0.0] * HANDS, False: [0.0] * HANDS}, 0
    config.save_settings_json(story.store.observer, 1, Settings().to_json())
    await story.boot()
    for seed in range(HANDS):
        cards, moves = hand(seed)
        presses += 1 + len(moves)
        await seconds_to_play(story, 1, cards, moves, badges=False)  # Neither pays for what is yet to be cached.
        for badges in (True, False) if seed % 2 else (False, True):
            user = 100 + seed % PLAYERS + PLAYERS * badges
            taken[badges][seed] = await seconds_to_play(story, user, cards, moves, badges=badges)
    await story.stop()
    having, lacking = (1000 * sum(taken[badges]) / presses for badges in (True, False))
    typical = median(map(float.__truediv__, taken[True], taken[False]))
    print(f"A press: {having:.2f} ms with badges, {lacking:.2f} ms without. Ratio: {having / lacking:.3f}")
    print(f"Median ratio of a hand: {typical:.3f}. Badges earned: {story.value('SELECT count(*) FROM badges')}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        run_virtually(main(Path(folder) / "blackjack.db"))
