"""What a language adds to a press: its words, buttons and picture against the English, as a share of a whole press."""

import asyncio
import time

import cogs.blackjack  # noqa: F401 - It registers the buttons.
from benchmarks.load import run
from bot.core import FairShoe, deal, limit_move, step
from bot.discord_ui.delivery.outgoing import outgoing_game
from bot.present.art.canvas.strips import forget_strips
from bot.present.language import Language, language_for
from bot.service import languages
from bot.service.views import View
from tests.present.screens import view_of

HANDS, REPEATS = 300, 5


def screens() -> list[View]:
    views = []
    for seed in range(HANDS):
        state = deal([10 + seed], FairShoe(bytes(32), [str(seed)]))
        views.append(view_of(state))
        while not state.finished:
            state, _ = step(state, limit_move(state, 15))
            views.append(view_of(state))
    return views


def milliseconds_each(views: list[View], language: Language) -> float:
    forget_strips()
    began = time.process_time()
    for view in views:
        outgoing_game(view, 0, language, picture=True)
    return (time.process_time() - began) * 1000 / len(views)


async def main() -> None:
    press = (await run("bot", 500, 15))["cpu_ms_per_action"]
    views, every = screens(), list(map(language_for, languages.available()))
    runs = [[milliseconds_each(views, language) for language in every] for _ in range(REPEATS)]
    english, *others = map(min, zip(*runs, strict=True))
    print(f"A press takes {press:.1f} ms, of which the English screen is {english:.2f} ms.")
    for language, took in zip(every[1:], others, strict=True):
        print(f"{language.code:<6}{took - english:+.3f} ms, {(took - english) / press:+.1%} of a press")


if __name__ == "__main__":
    asyncio.run(main())
