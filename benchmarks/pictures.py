"""A solo picture, against the same sprites pasted in RGB and saved with Pillow's defaults."""

import io
from functools import cache
from statistics import median

from PIL import Image

from benchmarks.timing import milliseconds
from bot import core
from bot.core.state import RoundView
from bot.present.art.palette import PALETTE
from bot.present.art.pen import Sprite
from bot.present.art.scene import _strip
from bot.present.art.solo import solo_scene


@cache
def rgb(sprite: Sprite) -> Image.Image:
    image = sprite.image.copy()
    image.putpalette(PALETTE)
    return image.convert("RGB")


def ours(view: RoundView) -> bytes:
    _strip.cache_clear()  # Play finds most strips cached, so this is the slower case.
    return solo_scene(view, "Ann").png()


def baseline(view: RoundView) -> bytes:
    scene, file = solo_scene(view, "Ann"), io.BytesIO()
    canvas = rgb(scene.background).copy()
    for sprite, x, y in scene.placed:
        canvas.paste(rgb(sprite), (x, y), sprite.mask)
    canvas.save(file, "PNG")
    return file.getvalue()


if __name__ == "__main__":
    views = []
    for seed in range(150):
        state = core.deal([100], core.FairShoe(bytes(32), [str(seed)]))
        views.append(state.view())
        while not state.finished:
            state, _ = core.step(state, core.limit_move(state, 16))
            views.append(state.view())
    times = []
    for draw in (ours, baseline):
        size = median(len(draw(view)) for view in views) / 1024
        times.append(median(milliseconds(draw, view) for view in views))
        print(f"Picture, {draw.__name__}: median {times[-1]:.2f} ms and {size:.1f} KB")
    print(f"Ratio: 1/{times[1] / times[0]:.0f}")
