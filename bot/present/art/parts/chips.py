"""Stacks of chips that add up to an amount."""

import math
from functools import lru_cache
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from PIL import Image

from bot.present.art.canvas.outlines import Point
from bot.present.art.canvas.palette import BLUE, GOLD, GREEN, INK, PAPER, PURPLE, RED, Colour, blend
from bot.present.art.canvas.pen import Pen
from bot.present.art.canvas.scene import Scene
from bot.present.art.canvas.sprite import SHADOW_MARGIN, Sprite
from bot.present.language import Language


class Chip(NamedTuple):
    """One kind of chip: its value and its colours."""

    tenths: int
    colour: Colour
    spots: Colour


_THOUSAND, _MILLION = 10_000, 10_000_000  # In tenths.
_HIGH_COLOURS = {1: GOLD, 5: BLUE, 25: GREEN, 100: INK, 500: PURPLE}
CHIPS = (
    Chip(1, PAPER, INK),
    Chip(5, PAPER, RED),
    Chip(10, BLUE, PAPER),
    Chip(50, RED, PAPER),
    Chip(250, GREEN, PAPER),
    Chip(1_000, INK, PAPER),
    Chip(5_000, PURPLE, PAPER),
    *(
        Chip(worth * unit, colour, INK if colour == GOLD else GOLD)
        for unit in (_THOUSAND, _MILLION)
        for worth, colour in _HIGH_COLOURS.items()
    ),
)

_BLACK = (8, 10, 14)
_FEWEST = 4
_SMALLEST_TO_CHANGE = 250
_WIDTH, _FACE, _THICKNESS = 64, 42, 10  # In design units.
# Where one, two or three stacks stand, in chip widths, from back to front.
_SPOTS = (((0.0, 0.0),), ((-0.46, -0.14), (0.46, 0.14)), ((-0.52, -0.24), (0.52, -0.24), (0.0, 0.3)))


def chips_for(tenths: int) -> tuple[Chip, ...]:
    """Largest first. A lone large chip is changed into smaller ones, since a stack looks like more of a bet."""
    chips = _fewest_chips(tenths, tenths)
    while 0 < len(chips) < _FEWEST and chips[-1].tenths >= _SMALLEST_TO_CHANGE:
        changed = chips.pop().tenths
        chips += _fewest_chips(changed, changed - 1)
    return tuple(chips)


def _fewest_chips(tenths: int, largest: int) -> list[Chip]:
    chips = []
    for chip in reversed(CHIPS):
        while chip.tenths <= min(tenths, largest):
            chips.append(chip)
            tenths -= chip.tenths
    return chips


def put_chips(
    scene: Scene, tenths: int, spot: tuple[int, int], language: Language, *, width: int, rise: int, stacks: int = 3
) -> None:
    """Chips `width` pixels wide, standing about `spot`. No stack's top chip is more than `rise` above its lowest."""
    piles = _piles(tenths, stacks)
    if not piles:
        return
    for pile, (across, down) in zip(piles, _SPOTS[len(piles) - 1], strict=True):
        x, y = spot[0] + round(across * width), spot[1] + round(down * width)
        stack, shadow = stack_sprite(pile, width, rise, language), _shadow(width)
        lowest_height = shadow.height - 2 * SHADOW_MARGIN
        bottom = y - lowest_height // 2 + lowest_height
        scene.print_on_felt(shadow, x, y)
        scene.put(stack, x, bottom - stack.height + stack.height // 2)


@lru_cache(maxsize=512)
def stack_sprite(pile: tuple[Chip, ...], width: int, rise: int, language: Language) -> Sprite:
    step = min(round(width * (_THICKNESS - 0.5) / _WIDTH), rise / len(pile))
    chips = [_chip(chip, width, language, turned=level % 2 == 1) for level, chip in enumerate(pile)]
    lowest_top = round((len(pile) - 1) * step)
    size = (width, lowest_top + chips[0].height)
    image, mask = Image.new("L", size), Image.new("1", size)
    for level, chip in enumerate(chips):
        corner = (0, lowest_top - round(level * step))
        image.paste(chip.fill, corner, chip.mask)
        mask.paste(1, corner, chip.mask)
    return Sprite(image, mask, *size)


@lru_cache(maxsize=8)
def _shadow(width: int) -> Sprite:
    """One for all stacks, so that the shaded felt can be cached."""
    shadow = _blank_chip(width).sprite().shadow
    assert shadow
    return shadow


def _blank_chip(width: int) -> Pen:
    pen = Pen(_WIDTH, _FACE + _THICKNESS, width / _WIDTH)
    pen.shape([*_arc(0, 180, 1, _THICKNESS), *_arc(180, 360, 1)], _BLACK)
    return pen


@lru_cache(maxsize=1_024)
def _piles(tenths: int, most: int) -> list[tuple[Chip, ...]]:
    """One for each value if there is room, so that they can be counted. The tallest stands at the back."""
    by_value = [tuple(same) for _, same in groupby(chips_for(tenths))]
    count = min(most, len(by_value))
    bounds = [len(by_value) * pile // max(1, count) for pile in range(count + 1)]
    piles = [tuple(chain(*by_value[start:end])) for start, end in pairwise(bounds)]
    return sorted(piles, key=len, reverse=True)


def _face_value(chip: Chip, language: Language) -> str:
    if chip.tenths >= _MILLION:
        return language.say("{millions}M", millions=language.number(chip.tenths // _MILLION))
    if chip.tenths >= _THOUSAND:
        return language.say("{thousands}K", thousands=language.number(chip.tenths // _THOUSAND))
    return language.chips(chip.tenths)


@lru_cache(maxsize=256)
def _chip(chip: Chip, width: int, language: Language, *, turned: bool) -> Sprite:
    """A chip seen from the player's chair."""
    pen = _blank_chip(width)
    colour = blend(INK, PAPER, 0.1) if chip.colour == INK else chip.colour
    pen.shape([*_arc(0, 180, 0.98, _THICKNESS - 2), *_arc(180, 360, 0.98)], blend(colour, _BLACK, 0.3))
    pen.shape(_arc(0, 360, 0.98), colour)
    for middle in range(30 if turned else 0, 360, 60):
        start, end = middle - 11, middle + 11
        if 0 < middle < 180:
            side = [*_arc(start, end, 0.98), *reversed(_arc(start, end, 0.98, _THICKNESS - 2))]
            pen.shape(side, blend(chip.spots, _BLACK, 0.18))
        pen.shape([*_arc(start, end, 0.98), *reversed(_arc(start, end, 0.76))], chip.spots)
    pen.shape(_arc(0, 360, 0.66), PAPER)
    pen.text(_WIDTH / 2, _FACE / 2, _face_value(chip, language), 22, INK, room=35)
    return pen.sprite(_shadow(width))


def _arc(start: int, end: int, radius: float, drop: float = 0) -> list[Point]:
    """Clockwise from the right, about the middle of the chip's face."""
    angles = [math.radians(degrees) for degrees in (*range(start, end, 8), end)]
    return [
        (_WIDTH / 2 * (1 + radius * math.cos(angle)), _FACE / 2 * (1 + radius * math.sin(angle)) + drop)
        for angle in angles
    ]
