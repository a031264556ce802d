"""Pasting sprites into a picture's rows, and remembering the strips that come of it."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bot.present.art.canvas import png
from bot.present.art.canvas.sprite import Sprite

PlacedSprite = tuple[Sprite, int, int]
DrawStrip = Callable[[Sprite, tuple[PlacedSprite, ...], tuple[PlacedSprite, ...]], png.Strip]


class Band(NamedTuple):
    """A picture's rows down to `bottom`, and how many of the strips drawn there are remembered."""

    bottom: int
    remembered: int


def whole(background: Sprite, placed: Sequence[PlacedSprite]) -> png.Strip:
    rows = _bare_rows(background, 0, background.height)
    _paste(rows, 0, placed)
    return png.compress(rows.tobytes())


@lru_cache(maxsize=4)
def drawers(bands: tuple[Band, ...]) -> list[DrawStrip]:
    """For each band, a function of the background, what lies flat on it, and the objects."""
    tops = (0, *(band.bottom for band in bands))
    return [_drawer(top, *band) for top, band in zip(tops, bands, strict=False)]


def forget_strips() -> None:
    """For measuring a picture that shares nothing with earlier ones."""
    drawers.cache_clear()
    _shaded_rows.cache_clear()


def _drawer(top: int, bottom: int, remembered: int) -> DrawStrip:
    @lru_cache(maxsize=remembered)
    def draw(background: Sprite, under: tuple[PlacedSprite, ...], objects: tuple[PlacedSprite, ...]) -> png.Strip:
        rows = _shaded_rows(background, top, bottom, under).copy()
        _paste(rows, top, objects)
        return png.compress(rows.tobytes())

    return draw


@lru_cache(maxsize=32)
def _shaded_rows(background: Sprite, top: int, bottom: int, under: tuple[PlacedSprite, ...]) -> Image.Image:
    """Blending is the slow kind of pasting, and hands with as many cards and stacks have the same shadows."""
    rows = _bare_rows(background, top, bottom)
    _paste(rows, top, under)
    return rows


def _bare_rows(background: Sprite, top: int, bottom: int) -> Image.Image:
    """With the first column that `png.compress` wants."""
    assert isinstance(background.fill, Image.Image)
    return background.fill.crop((-1, top, background.width, bottom))


def _paste(rows: Image.Image, top: int, placed: Sequence[PlacedSprite]) -> None:
    for sprite, x, y in placed:
        rows.paste(sprite.fill, (x + 1, y - top, x + 1 + sprite.width, y - top + sprite.height), sprite.mask)
        if x < 0:  # It has run over the first column.
            rows.paste(0, (0, 0, 1, rows.height))
