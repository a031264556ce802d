"""The wooden rail on the players' side."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.present.art.canvas.palette import GOLDS
from bot.present.art.canvas.sprite import Sprite, background, shadow_of, solid

CREAM_INLAY, GOLD_INLAY = GOLDS.lightest, GOLDS.at(0.77)

_RISE = 32  # How far it curves up at the picture's sides.
# Depths below its edge, and the place on the ramp from there down: a brass bead, a groove, then polished wood.
_PROFILE = {0: 0.2, 1: 0.8, 3: 0.52, 4: 0.08, 6: 0.35, 9: 0.3, 13: 0.26, 19: 0.23, 28: 0.2, 42: 0.17}


@lru_cache(maxsize=2)
def rail(width: int, depth: int) -> Sprite:
    """`depth` is its height in the middle."""
    size = (2 * width, 2 * (depth + _RISE))
    image, coverage = Image.new("L", size, GOLDS.darkest), Image.new("L", size)
    edge = [(x, round(2 * _RISE * (1 - abs(x / width - 1) ** 5))) for x in range(0, size[0] + 1, 8)]
    corners = [size, (0, size[1])]
    ImageDraw.Draw(coverage).polygon([*edge, *corners], 255)
    for below, share in _PROFILE.items():
        outline = [(x, min(size[1], y + 2 * below)) for x, y in edge]
        ImageDraw.Draw(image).polygon([*outline, *corners], GOLDS.at(share))
    coverage = coverage.reduce(2)
    return solid(image.reduce(2), coverage, shadow_of(coverage))


@lru_cache(maxsize=1)
def rail_strip(width: int, depth: int) -> Sprite:
    """The same wood with a straight edge."""
    image = Image.new("L", (width, depth))
    for below, share in _PROFILE.items():
        image.paste(GOLDS.at(share), (0, below, width, depth))
    return background(image)
