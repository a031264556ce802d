"""The felt: its light, its printed arc, and the places marked on it."""

import math
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from bot.core import Mode, Outcome, Rules
from bot.present.art.canvas.lettering import typeset
from bot.present.art.canvas.palette import FELTS
from bot.present.art.canvas.scene import Area, Scene
from bot.present.art.canvas.sprite import OVERSIZE, SHADOW_MARGIN, Sprite, background, tint, widened
from bot.present.art.canvas.strips import Band
from bot.present.art.parts.rail import rail
from bot.present.language import Language

CREAM_PRINT, GOLD_PRINT = FELTS.lightest, FELTS.at(0.875)

_LIT, _DIM = 0.63, 0.34  # On the ramp, under the lamp and in the corners.
_ARC_HALF_WIDTH = 21
_ARC_TEXT_SIZE = 48  # Set twice too large, since bending blurs it.
_RAYS = 22
_SAME_ROWS = 12


class Layout(NamedTuple):
    """The measurements of one kind of table.

    `arc` is the height of the arc's lowest point, along its middle. `bands` are those of the `Scene`.
    """

    width: int
    height: int
    arc: int
    rail_depth: int
    bands: tuple[Band, ...] = ()

    @property
    def arc_radius(self) -> int:
        return round(self.width * 1.6)


@lru_cache(maxsize=32)
def motto(mode: Mode, rules: Rules, language: Language) -> str:
    if mode.game.has_blackjack:
        wins, staked = (language.number(int(each)) for each in rules.blackjack_pays.split(":"))
        return language.say("BLACKJACK PAYS {wins} TO {staked}", wins=wins, staked=staked)
    if mode.game.equal_totals is Outcome.LOSE:
        return language.say("DEALER WINS TIES")
    return language.say("ACES COUNT 1")


def empty_table(layout: Layout, words: str = "") -> Scene:
    """With `words` printed along the arc. Give none where a ribbon will lie across it."""
    return _with_rail(_printed_felt(layout, words), layout)


def festive_table(layout: Layout) -> Scene:
    return _with_rail(_festive_felt(layout), layout)


def _with_rail(felt: Sprite, layout: Layout) -> Scene:
    scene = Scene(felt, layout.bands)
    wood = rail(layout.width, layout.rail_depth)
    scene.put_fixture(wood, 0, layout.height - wood.height)
    return scene


@lru_cache(maxsize=16)
def _printed_felt(layout: Layout, words: str) -> Sprite:
    image = _plain_felt(layout).copy()
    if words:
        image.paste(GOLD_PRINT, mask=_bent(words, layout))
    return background(image)


@lru_cache(maxsize=2)
def _festive_felt(layout: Layout) -> Sprite:
    """Rays of light from behind the ribbon."""
    width, height = layout.width, layout.height
    rays = Image.new("L", (2 * width, 2 * height), 70)
    around = (-width, 2 * layout.arc - 2 * width, 3 * width, 2 * layout.arc + 2 * width)
    for ray in range(_RAYS):
        start = 360 * (ray - 0.25) / _RAYS
        ImageDraw.Draw(rays).pieslice(around, start, start + 180 / _RAYS, 255)
    glow = _distance_from_lamp(layout).point(lambda far: round(250 * max(0, 1 - far / 300) ** 1.2))
    image = _lit(layout).copy()
    image.paste(GOLD_PRINT, mask=ImageChops.multiply(rays.reduce(2), glow))
    return background(image)


def _distance_from_lamp(layout: Layout) -> Image.Image:
    # Pillow's gradient is 256 pixels square, and reaches 255 in its corners.
    above = 128 * layout.arc / (layout.height - layout.arc)
    gradient = Image.radial_gradient("L")
    return gradient.resize((layout.width, layout.height), Image.Resampling.BILINEAR, (0, 128 - above, 256, 256))


@lru_cache(maxsize=2)
def _lit(layout: Layout) -> Image.Image:
    lit = _distance_from_lamp(layout).point(lambda far: FELTS.at(_LIT + (_DIM - _LIT) * (far / 255) ** 1.8))
    # Rows that repeat cost next to nothing in a PNG, and the steps between them are too faint to see.
    few_rows = lit.resize((lit.width, lit.height // _SAME_ROWS), Image.Resampling.NEAREST)
    lit = few_rows.resize(lit.size, Image.Resampling.NEAREST)
    wood = rail(layout.width, layout.rail_depth)
    assert wood.shadow
    lit.paste(wood.shadow.fill, (-SHADOW_MARGIN, lit.height - wood.height - SHADOW_MARGIN - 5), wood.shadow.mask)
    return lit


@lru_cache(maxsize=2)
def _plain_felt(layout: Layout) -> Image.Image:
    band = Image.new("L", (2 * layout.width, 2 * layout.height))
    lines = band.copy()
    inner, outer = (_along_arc(layout, offset) for offset in (-_ARC_HALF_WIDTH, _ARC_HALF_WIDTH))
    ImageDraw.Draw(band).polygon([*inner, *reversed(outer)], 56)
    for edge in (inner, outer):
        ImageDraw.Draw(lines).line(edge, 208, 4)
    image = _lit(layout).copy()
    image.paste(FELTS.darkest, mask=band.reduce(2))
    image.paste(GOLD_PRINT, mask=lines.reduce(2))
    return image


def _along_arc(layout: Layout, offset: int) -> list[tuple[float, float]]:
    """At twice the size."""
    radius, half = layout.arc_radius + offset, layout.width // 2
    return [
        (2 * (half + x), 2 * (layout.arc - layout.arc_radius + math.sqrt(radius**2 - x**2)))
        for x in range(-half, half + 1, 8)
    ]


def _bent(words: str, layout: Layout) -> Image.Image:
    """The whole line is bent rather than each letter turned, so that joined scripts stay joined."""
    straight = typeset(words, _ARC_TEXT_SIZE)
    scale = max(1.8, straight.width / (0.8 * layout.width))
    radius = layout.arc_radius

    def source(x: int, y: int) -> tuple[float, float]:
        across, down = x / 2 - layout.width / 2, y / 2 - layout.arc + radius
        along, outward = radius * math.atan2(across, down), math.hypot(across, down) - radius
        return straight.width / 2 + 0.92 * scale * along, straight.height / 2 + scale * outward

    top, bottom = 2 * (layout.arc - 70), 2 * (layout.arc + _ARC_HALF_WIDTH)
    mesh = [
        ((x, top, x + 32, bottom), (*source(x, top), *source(x, bottom), *source(x + 32, bottom), *source(x + 32, top)))
        for x in range(0, 2 * layout.width, 32)
    ]
    size = (2 * layout.width, 2 * layout.height)
    bent = straight.transform(size, Image.Transform.MESH, mesh, Image.Resampling.BILINEAR).reduce(2)
    return bent.point(lambda level: round(level / 51) * 51)


def print_tray(scene: Scene, area: Area, *, active: bool = False) -> None:
    """A darker place for one seat or one split hand."""
    scene.print_on_felt(_tray(area.width, area.height), area.centre, area.middle)
    scene.print_on_felt(_tray_edge(area.width, area.height, active=active), area.centre, area.middle)


@lru_cache(maxsize=12)
def _tray(width: int, height: int) -> Sprite:
    return tint(widened(_rounded(height, fill=104, edge=104, edge_width=1), width), FELTS.darkest)


@lru_cache(maxsize=12)
def _tray_edge(width: int, height: int, *, active: bool) -> Sprite:
    if active:
        return tint(widened(_rounded(height, fill=0, edge=255, edge_width=4), width), GOLD_PRINT)
    return tint(widened(_rounded(height, fill=0, edge=150, edge_width=1), width), GOLD_PRINT)


@lru_cache(maxsize=32)
def _rounded(height: int, *, fill: int, edge: int, edge_width: int) -> Image.Image:
    radius = 14
    large = Image.new("L", ((2 * radius + 4) * OVERSIZE, height * OVERSIZE))
    box = (0, 0, large.width - 1, large.height - 1)
    ImageDraw.Draw(large).rounded_rectangle(box, radius * OVERSIZE, fill, edge, edge_width * OVERSIZE)
    return large.reduce(OVERSIZE)


@lru_cache(maxsize=8)
def betting_circle(width: int) -> Sprite:
    """Seen from the same angle as the chips."""
    large = Image.new("L", (width * OVERSIZE, round(width * 0.68) * OVERSIZE))
    ImageDraw.Draw(large).ellipse((0, 0, large.width - 1, large.height - 1), None, 190, 2 * OVERSIZE)
    return tint(large.reduce(OVERSIZE), GOLD_PRINT)


@lru_cache(maxsize=4)
def divider(height: int) -> Sprite:
    return tint(Image.new("L", (2, height), 210), GOLD_PRINT)
