"""A picture as a list of placed sprites."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image

from bot.present.art import png
from bot.present.art.sprite import SHADOW_MARGIN, Sprite

Placed = tuple[Sprite, int, int]


class Area(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def centre(self) -> int:
        return self.left + self.width // 2

    @property
    def middle(self) -> int:
        return self.top + self.height // 2


class Scene:
    """Shadows and print blend into the felt, so they all go down first. Fixtures follow, and then the objects.

    `cuts` are heights that part what changes at different times. The strips between them are cached.
    """

    def __init__(self, background: Sprite, cuts: Sequence[int] = ()) -> None:
        self.background = background
        self._cuts = cuts
        self._on_felt: list[Placed] = []
        self._fixtures: list[Placed] = []
        self._objects: list[Placed] = []

    @property
    def placed(self) -> list[Placed]:
        """In the order of pasting."""
        return self._on_felt + self._fixtures + self._objects

    def put(self, sprite: Sprite, x: int, y: int, align: float = 0.5, *, shadow: bool = True) -> None:
        """Centred on `y`; `align` 0 starts at `x`, and 1 ends there."""
        left, top = x - int(sprite.width * align), y - sprite.height // 2
        self._objects.append((sprite, left, top))
        if shadow and sprite.shadow:
            self._on_felt.append((sprite.shadow, left - SHADOW_MARGIN, top - SHADOW_MARGIN))

    def print_on_felt(self, sprite: Sprite, x: int, y: int, align: float = 0.5) -> None:
        self._on_felt.append((sprite, x - int(sprite.width * align), y - sprite.height // 2))

    def put_fixture(self, sprite: Sprite, left: int, top: int) -> None:
        """A part of the table itself, on which no shadow falls."""
        self._fixtures.append((sprite, left, top))

    def png(self) -> bytes:
        size = (self.background.width, self.background.height)
        if not self._cuts:
            rows = _bare_rows(self.background, 0, self.background.height)
            _paste(rows, 0, self.placed)
            return png.assemble(size, [png.compress(rows.tobytes())])
        under = self._by_strip(self._on_felt + self._fixtures)
        objects = self._by_strip(self._objects)
        strips = [
            _strip(self.background, top, bottom, tuple(under[index]), tuple(objects[index]))
            for index, (top, bottom) in enumerate(pairwise((0, *self._cuts, self.background.height)))
        ]
        return png.assemble(size, strips)

    def _by_strip(self, placed: Sequence[Placed]) -> list[list[Placed]]:
        strips: list[list[Placed]] = [[] for _ in range(len(self._cuts) + 1)]
        for each in placed:
            sprite, _, top = each
            first, last = bisect_right(self._cuts, top), bisect_left(self._cuts, top + sprite.height)
            for strip in strips[first : last + 1]:
                strip.append(each)
        return strips


def forget_strips() -> None:
    """For measuring a picture that shares nothing with earlier ones."""
    _strip.cache_clear()
    _shaded_rows.cache_clear()


@lru_cache(maxsize=1_024)
def _strip(
    background: Sprite, top: int, bottom: int, under: tuple[Placed, ...], objects: tuple[Placed, ...]
) -> png.Strip:
    # The image shares its pixels with `raw`, which saves copying them out again.
    raw = bytearray(_shaded_rows(background, top, bottom, under))
    _paste(Image.frombuffer("L", (background.width + 1, bottom - top), raw, "raw", "L", 0, 1), top, objects)
    return png.compress(raw)


@lru_cache(maxsize=64)
def _shaded_rows(background: Sprite, top: int, bottom: int, under: tuple[Placed, ...]) -> bytes:
    """Blending is the slow kind of pasting, and hands with as many cards and stacks have the same shadows."""
    rows = _bare_rows(background, top, bottom)
    _paste(rows, top, under)
    return rows.tobytes()


def _bare_rows(background: Sprite, top: int, bottom: int) -> Image.Image:
    """With the first column that `png.compress` wants."""
    assert isinstance(background.fill, Image.Image)
    return background.fill.crop((-1, top, background.width, bottom))


def _paste(rows: Image.Image, top: int, placed: Sequence[Placed]) -> None:
    # `Image.paste` spends as long checking its arguments as pasting a sprite, so this calls the core that it wraps.
    paste = rows.im.paste
    for sprite, x, y in placed:
        fill = sprite.fill if isinstance(sprite.fill, int) else sprite.fill.im
        paste(fill, (x + 1, y - top, x + 1 + sprite.width, y - top + sprite.height), sprite.mask.im)
        if x < 0:  # It has run over the first column.
            paste(0, (0, 0, 1, rows.height))
