"""A solo picture, against the same sprites pasted whole and saved by Pillow as a palette PNG at its fastest level."""

import io
import random
from collections.abc import Callable
from statistics import median
from typing import NamedTuple

from PIL import Image

from benchmarks.timing import cpu_milliseconds
from bot import core
from bot.core.state import RoundView
from bot.present.art.canvas.palette import PALETTES
from bot.present.art.canvas.scene import Scene
from bot.present.art.canvas.strips import forget_strips
from bot.present.art.solo import solo_scene
from bot.present.art.warm_up import warm_up
from bot.present.language import ENGLISH
from bot.service.table_style import USUAL_STYLE, CardBack, Felt, TableStyle

HANDS, PLAYERS = 1_000, 200
NAMES = ("Ann", "José", "Дмитрий", "Nguyễn Thị", "xX_gamer_Xx", "Zoë 🎲", "Bartholomew")
BETS = (10, 10, 25, 50, 100, 100, 135, 250, 500)


class Moment(NamedTuple):
    view: RoundView
    name: str
    balance_tenths: int
    story: tuple[core.Event, ...]

    def scene(self, style: TableStyle = USUAL_STYLE) -> Scene:
        return solo_scene(self.view, self.name, self.balance_tenths, self.story, ENGLISH, style=style)


def moments() -> list[Moment]:
    """Every screen of many hands. Each player keeps to one bet, and no balance comes twice."""
    chance = random.Random(1)
    found = []
    for seed in range(HANDS):
        player = chance.randrange(PLAYERS)
        name, balance = f"{NAMES[player % len(NAMES)]} {player}", 10 * (500 + 7 * seed)
        state = core.deal([BETS[player % len(BETS)]], core.FairShoe(bytes(32), [str(seed)]))
        story = state.events
        while not state.finished:
            found.append(Moment(state.view(), name, balance - state.seats[0].staked_tenths, story))
            state, story = core.step(state, core.limit_move(state, 16))
        found.append(Moment(state.view(), name, balance + state.seats[0].net_tenths, story))
    return found


def ours(moment: Moment) -> bytes:
    return moment.scene().png()


def pillow(moment: Moment) -> bytes:
    scene = moment.scene()
    assert isinstance(scene.background.fill, Image.Image)
    canvas = scene.background.fill.copy()
    for sprite, x, y in scene.placed:
        canvas.paste(sprite.fill, (x, y), sprite.mask)
    canvas.putpalette(PALETTES[Felt.GREEN])
    file = io.BytesIO()
    canvas.save(file, "PNG", compress_level=1)
    return file.getvalue()


def report(title: str, draw: Callable[[Moment], bytes], times: list[float], played: list[Moment]) -> None:
    size = median(len(draw(moment)) for moment in played) / 1024
    print(f"Picture, {title}: median {median(times):.2f} ms and {size:.1f} KB")


def compare(title: str, played: list[Moment], *, keep_strips: bool) -> None:
    """The two take turns, so that a busy machine slows both alike."""
    forget_strips()
    our_times, pillow_times = [], []
    for moment in played:
        moment.scene()  # Neither pays for a sprite that is new.
        if not keep_strips:
            forget_strips()
        our_times.append(cpu_milliseconds(ours, moment))
        pillow_times.append(cpu_milliseconds(pillow, moment))
    report(title, ours, our_times, played)
    report("Pillow's writer", pillow, pillow_times, played)
    print(f"Ratio: 1/{median(pillow_times) / median(our_times):.1f}")


if __name__ == "__main__":
    print(f"Warm-up: {cpu_milliseconds(warm_up):.0f} ms")
    played = moments()
    compare("strips cached as in play", played, keep_strips=True)
    compare("no strip cached", played[:400], keep_strips=False)
    for style in map(TableStyle, Felt, CardBack):
        sizes = [len(moment.scene(style).png()) for moment in played]
        print(f"{style.felt} felt with {style.card_back} cards: median {median(sizes) / 1024:.1f} KB")
