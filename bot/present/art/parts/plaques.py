"""Pills, name plates and the ribbon: raised things with words on them, each in the colours of one ramp."""

import math
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.present.art.canvas.lettering import HEADING, SMALL_HEADING, label, line
from bot.present.art.canvas.marks import Mark
from bot.present.art.canvas.palette import BLUES, FELTS, GOLDS, GREENS, GREYS, REDS, Ramp
from bot.present.art.canvas.scene import Scene
from bot.present.art.canvas.sprite import OVERSIZE, SHADOW_MARGIN, Sprite, shadow_of, solid, tint, widened


@dataclass(frozen=True, slots=True, eq=False)
class Finish:
    """The colours of a plaque. Each is a place on its ramp, from 0 for the darkest to 1 for the lightest."""

    ramp: Ramp
    top: float
    bottom: float
    rim: float
    ink: float

    @property
    def ink_index(self) -> int:
        return self.ramp.at(self.ink)


GILT = Finish(GOLDS, top=0.88, bottom=0.64, rim=0.97, ink=0.03)
MINT = Finish(GREENS, top=0.86, bottom=0.56, rim=0.95, ink=0)
WINE = Finish(REDS, top=0.5, bottom=0.29, rim=0.62, ink=1)
SILVER = Finish(GREYS, top=0.97, bottom=0.77, rim=1, ink=0.05)
BLACK = Finish(GREYS, top=0.19, bottom=0.05, rim=0.36, ink=1)
NAVY = Finish(BLUES, top=0.5, bottom=0.29, rim=0.65, ink=1)

_RIBBON_HEIGHT, _RIBBON_DROP, _RIBBON_TAIL = 50, 8, 34


@lru_cache(maxsize=512)
def pill(text: str, size: int, finish: Finish, *, mark: Mark | None = None, room: int | None = None) -> Sprite:
    padding = round(size * 0.8)
    words = line(text, size, mark=mark, room=None if room is None else room - padding - 5)
    height = round(size * 1.4)
    width = max(words.width + padding, height + 2)
    blank = plate(
        math.ceil(width / 6) * 6, height, height // 2, finish
    )  # Widths go in steps, so that plates are shared.
    assert isinstance(blank.fill, Image.Image)
    image = blank.fill.copy()
    image.paste(finish.ink_index, ((blank.width - words.width) // 2, (height - words.height) // 2), words)
    return Sprite(image, blank.mask, blank.width, height, blank.shadow)


@lru_cache(maxsize=256)
def plate(width: int, height: int, radius: int, finish: Finish) -> Sprite:
    # The shadow is the same for every finish. Sharing it lets more of the shaded felt be cached.
    shadow = _shadow_at_width(_narrow_plate(height, radius, BLACK), width)
    return _at_width(_narrow_plate(height, radius, finish), width, shadow)


def put_ribbon(scene: Scene, y: int, finish: Finish, words: str, *, mark: Mark | None = None, amount: str = "") -> None:
    """Across the middle of the picture, at most as wide as a solo table allows."""
    room, gap = 479, 16
    figures = label(amount, HEADING, finish.ink_index, room=room // 2) if amount else None
    taken = figures.width + gap if figures else 0
    # Other letters can reach higher or lower than English capitals, and must stay on the ribbon.
    size = HEADING if words.isascii() and words.isupper() else SMALL_HEADING
    heading = label(words, size, finish.ink_index, mark=mark, room=room - taken)
    width = heading.width + taken
    centre = scene.background.width // 2
    # Widths go in steps, so that few ribbons are ever drawn.
    scene.put(_ribbon(width // 48 * 48 + 76 + 2 * _RIBBON_TAIL, finish), centre, y + _RIBBON_DROP // 2)
    scene.put(heading, centre - width // 2, y, 0)
    if figures:
        scene.put(figures, centre + width // 2, y, 1)


@lru_cache(maxsize=64)
def _ribbon(width: int, finish: Finish) -> Sprite:
    return _at_width(_narrow_ribbon(finish), width, _shadow_at_width(_narrow_ribbon(BLACK), width))


@lru_cache(maxsize=128)
def _shadow_at_width(narrow: Sprite, width: int) -> Sprite:
    assert narrow.shadow
    return tint(widened(narrow.shadow.mask, width + 2 * SHADOW_MARGIN), FELTS.darkest)


def _at_width(narrow: Sprite, width: int, shadow: Sprite) -> Sprite:
    assert isinstance(narrow.fill, Image.Image)
    return Sprite(widened(narrow.fill, width), widened(narrow.mask, width), width, narrow.height, shadow)


@lru_cache(maxsize=64)
def _narrow_plate(height: int, radius: int, finish: Finish) -> Sprite:
    size = ((2 * radius + 2) * OVERSIZE, height * OVERSIZE)
    image, coverage = Image.new("L", size, finish.ramp.darkest), Image.new("L", size)
    _raise(image, coverage, (0, 0, *size), radius * OVERSIZE, finish)
    return _scaled_down(image, coverage)


@lru_cache(maxsize=8)
def _narrow_ribbon(finish: Finish) -> Sprite:
    tail, drop, band = _RIBBON_TAIL * OVERSIZE, _RIBBON_DROP * OVERSIZE, _RIBBON_HEIGHT * OVERSIZE
    width, height = 4 * tail, band + drop
    image, coverage = Image.new("L", (width, height), finish.ramp.darkest), Image.new("L", (width, height))
    tucked = tail + 2 * drop
    swallowtail = [(0, drop + 6), (tucked, drop + 6), (tucked, height), (0, height), (tail // 2, drop + band // 2 + 3)]
    fold = [(tail, band), (tucked, band), (tucked, height)]
    for outline, shade in ((swallowtail, 0.8), (fold, 0.4)):
        for points in (outline, [(width - 1 - x, y) for x, y in outline]):
            ImageDraw.Draw(image).polygon(points, finish.ramp.at(finish.bottom * shade))
            ImageDraw.Draw(coverage).polygon(points, 255)
    _raise(image, coverage, (tail, 0, width - tail, band), 3 * OVERSIZE, finish)
    return _scaled_down(image, coverage)


def _raise(
    image: Image.Image, coverage: Image.Image, box: tuple[int, int, int, int], radius: int, finish: Finish
) -> None:
    """A rounded box that is lit from above, with a bright rim."""
    left, top, right, bottom = box
    ImageDraw.Draw(coverage).rounded_rectangle((left, top, right - 1, bottom - 1), radius, 255)
    ImageDraw.Draw(image).rounded_rectangle((left, top, right - 1, bottom - 1), radius, finish.ramp.at(finish.rim))
    inside = Image.new("L", image.size)
    inset = OVERSIZE
    face = (left + inset, top + inset, right - 1 - inset, bottom - 1 - inset)
    ImageDraw.Draw(inside).rounded_rectangle(face, radius - inset, 255)
    rows = bytes(finish.ramp.at(finish.top + (finish.bottom - finish.top) * y / bottom) for y in range(image.height))
    image.paste(Image.frombytes("L", (1, image.height), rows).resize(image.size, Image.Resampling.NEAREST), inside)


def _scaled_down(image: Image.Image, coverage: Image.Image) -> Sprite:
    coverage = coverage.reduce(OVERSIZE)
    return solid(image.reduce(OVERSIZE), coverage, shadow_of(coverage))
