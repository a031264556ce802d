"""The parts of a celebration: cups in three metals, a wreath, heaps of chips and the lit felt behind them."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from bot.core.chips import in_tenths
from bot.present.art import solo
from bot.present.art.canvas.lettering import LARGE_TEXT, SMALL_TEXT, TEXT, label, line, text_width
from bot.present.art.canvas.names import drawable, drawn_name
from bot.present.art.canvas.outlines import Point, curve, mirrored
from bot.present.art.canvas.palette import BRONZE, FELTS, GOLD, GOLDS, PAPER, WOOD, blend
from bot.present.art.canvas.pen import Pen
from bot.present.art.canvas.scene import Scene
from bot.present.art.canvas.sprite import OVERSIZE, Sprite, background, shadow_of, solid
from bot.present.art.parts.chips import CHIPS, stack_sprite
from bot.present.art.parts.felt import GOLD_PRINT
from bot.present.art.parts.plaques import GILT, SILVER, Finish
from bot.present.language import Language


class Heap(NamedTuple):
    """So many chips of one worth, for show."""

    worth: int
    chips: int


class Rank(NamedTuple):
    """How a place looks. `top` is the height of its step's front edge, on a podium."""

    metal: Finish
    top: int
    cup_zoom: float
    stacks: tuple[Heap, Heap]


_COPPER = Finish(GOLDS, top=0.62, bottom=0.5, rim=0.7, ink=0)
RANKS = {
    1: Rank(GILT, 232, 1.2, (Heap(500, 5), Heap(1_000, 4))),
    2: Rank(SILVER, 266, 0.98, (Heap(100, 4), Heap(25, 3))),
    3: Rank(_COPPER, 292, 0.86, (Heap(25, 2), Heap(100, 2))),
}
_LAMP = (solo.WIDTH // 2, 150)
_RAYS = 18
_CUP_WIDTH, CUP_HEIGHT = 108, 116  # In design units.
# Shares of the way across a round thing, and how light it is there: a glint, a dark side, then reflected light.
_SHEEN = ((0, 0.15), (0.3, 1), (0.38, 1), (0.55, 0.55), (0.8, 0.05), (1, 0.45))


def stand(scene: Scene, sprite: Sprite, x: int, bottom: int, *, shadow: bool = True) -> None:
    scene.put(sprite, x, bottom - sprite.height + sprite.height // 2, shadow=shadow)


def engraved_name(
    name: str, metal: Finish, room: int, language: Language, sizes: Sequence[int] = (LARGE_TEXT, TEXT, SMALL_TEXT)
) -> Sprite:
    """A name for a plate, in the first of the `sizes` that fits. In the last, it is cut short."""
    shown = drawable(name)
    if not shown:  # A table would say "Seat 2", but nobody sits here.
        return label("• • •", sizes[1], metal.ink_index)
    size = next((size for size in sizes if text_width(shown, size) <= room), sizes[-1])
    return label(drawn_name(name, 0, size, room, language), size, metal.ink_index)


def put_heap(scene: Scene, stack: Heap, x: int, bottom: int, language: Language) -> None:
    chip = next(chip for chip in CHIPS if chip.tenths == in_tenths(stack.worth))
    stand(scene, stack_sprite((chip,) * stack.chips, 42, 30, language), x, bottom)


@lru_cache(maxsize=4)
def backdrop(width: int, height: int, *, rays: bool) -> Sprite:
    """Felt that darkens away from a lamp behind the winner's cup."""
    x, y = _LAMP
    reach = 520
    gradient = Image.radial_gradient("L").resize((2 * reach, 2 * reach), Image.Resampling.BILINEAR)
    distance = gradient.crop((reach - x, reach - y, reach - x + width, reach - y + height))
    image = distance.point(lambda far: FELTS.at(max(0.2, 0.69 - far / 340)))
    if rays:
        beams = Image.new("L", (2 * width, 2 * height), 90)
        around = (2 * (x - reach), 2 * (y - reach), 2 * (x + reach), 2 * (y + reach))
        for ray in range(_RAYS):
            start = 360 * (ray - 0.25) / _RAYS - 90
            ImageDraw.Draw(beams).pieslice(around, start, start + 180 / _RAYS, 255)
        glow = distance.point(lambda far: round(190 * max(0, 1 - far / 230) ** 1.5))
        image.paste(GOLD_PRINT, mask=ImageChops.multiply(beams.reduce(2), glow))
    return background(image)


@lru_cache(maxsize=8)
def cup_sprite(place: int, numeral: str) -> Sprite:
    """A place's cup. It is drawn straight in its metal's ramp, since a `Pen` has only flat colours."""
    metal, _, zoom, _ = RANKS[place]
    scale = zoom * OVERSIZE
    size = (round(_CUP_WIDTH * zoom) * OVERSIZE, round(CUP_HEIGHT * zoom) * OVERSIZE)
    image, coverage = Image.new("L", size, metal.ramp.darkest), Image.new("L", size)

    def part(outline: Sequence[Point], light: float = 1) -> None:
        """`outline` is measured from the cup's axis."""
        points = [(size[0] / 2 + x * scale, y * scale) for x, y in outline]
        mask = Image.new("L", size)
        ImageDraw.Draw(mask).polygon(points, 255)
        left, _, right, _ = mask.getbbox() or (0, 0, 1, 1)
        closed = [*points, *points[:2]]
        ImageDraw.Draw(image).line(closed, metal.ramp.at(0.16), 2 * OVERSIZE + 1, joint="curve")
        ImageDraw.Draw(coverage).line(closed, 255, 2 * OVERSIZE + 1, joint="curve")
        sheen = _sheen(metal, light).resize((right - left, size[1]), Image.Resampling.BILINEAR)
        image.paste(sheen, (left, 0), mask.crop((left, 0, right, size[1])))
        coverage.paste(255, mask=mask)

    outside = curve((30, 17), (44, 4), (56, 16), (51, 33), (47, 48), (34, 52), (20, 62))
    inside = curve((22, 55), (32, 47), (42, 44), (45, 31), (48, 19), (41, 14), (30, 25))
    for side in (-1, 1):
        part([(x * side, y) for x, y in outside + inside], 0.9)
    part(mirrored([*curve((6, 70), (3, 86), (8, 94), (21, 97)), (21, 101)]))
    part(mirrored(curve((0, 73), (14, 73), (14, 82), (0, 82))))
    part(mirrored(curve((34, 7), (34, 44), (28, 68), (0, 73))))
    part(mirrored(curve((34, 2), (39, 2), (39, 10), (34, 10))))
    part(mirrored([(24, 100), (26, 108)]), 0.85)
    part(mirrored([(30, 108), (30, 114.5)]))

    image, coverage = image.reduce(OVERSIZE), coverage.reduce(OVERSIZE)
    digit = line(numeral, 48)
    digit = digit.resize((round(digit.width * zoom), round(digit.height * zoom)), Image.Resampling.LANCZOS)
    left, top = (image.width - digit.width) // 2, round(37 * zoom) - digit.height // 2
    image.paste(metal.ramp.at(metal.rim), (left + 1, top + 1), digit)  # The lit edge of an engraving.
    image.paste(metal.ramp.at(0.12), (left, top), digit)
    return solid(image, coverage, shadow_of(coverage))


def _sheen(metal: Finish, light: float) -> Image.Image:
    dark, bright = metal.bottom * 0.76, min(1, metal.rim + 0.06)
    shares: list[float] = []
    for (start, first), (end, last) in pairwise(_SHEEN):
        count = round((end - start) * 50)
        shares += [first + (last - first) * step / count for step in range(count)]
    row = bytes(metal.ramp.at(light * (dark + (bright - dark) * share)) for share in shares)
    return Image.frombytes("L", (len(row), 1), row)


@lru_cache(maxsize=1)
def wreath_sprite() -> Sprite:
    """Two sprays of laurel, to go behind a cup."""
    pen = Pen(200, 140)
    leaf = curve((0, 0), (6, 6.5), (16, 6), (25, 0))
    for side in (-1, 1):
        for pair in range(7, -1, -1):
            around = math.radians(-62 + 13.5 * pair)
            x, y = 83 * math.cos(around), 62 - 80 * math.sin(around)
            for spread in (-0.55, 0.5) if pair < 7 else (0,):
                heading = -around - math.pi / 2 + spread
                cos, sin = math.cos(heading), math.sin(heading)
                halves = [
                    [(100 + side * (x + u * cos - v * half * sin), y + u * sin + v * half * cos) for u, v in leaf]
                    for half in (-1, 1)
                ]
                for points in halves:
                    pen.line(points, WOOD, 2)
                pen.shape(halves[0], blend(GOLD, PAPER, 0.3))
                pen.shape(halves[1], blend(GOLD, BRONZE, 0.55))
    return pen.sprite()
