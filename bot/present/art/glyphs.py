"""Setting plain ASCII from letters that are each drawn once. Shaping a new player's name costs as much as a picture."""

from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any

from PIL import Image, ImageFont


def is_plain(text: str) -> bool:
    return text.isascii() and text.isprintable()


def starts(text: str, font: ImageFont.FreeTypeFont) -> list[float]:
    """Where each letter starts, with kerning, and then where the last one ends."""
    steps = [_advance(font, first + second) - _advance(font, second) for first, second in pairwise(text)]
    return list(accumulate([0, *steps, _advance(font, text[-1:])])) if text else [0]


def draw(coverage: Image.Image, text: str, font: ImageFont.FreeTypeFont, left: int, baseline: int) -> None:
    paste = coverage.im.paste
    for letter, start in zip(text, starts(text, font), strict=False):
        mask, (across, down) = _glyph(font, letter)
        x, y = left + int(start + 0.5) + across, baseline + down
        paste(255, (x, y, x + mask.size[0], y + mask.size[1]), mask)


@lru_cache(maxsize=8_192)
def _advance(font: ImageFont.FreeTypeFont, letters: str) -> float:
    # A pair that became one ligature would be measured as that.
    return font.getlength(letters, features=["-liga"] if font.layout_engine == ImageFont.Layout.RAQM else None)


@lru_cache(maxsize=1_024)
def _glyph(font: ImageFont.FreeTypeFont, letter: str) -> tuple[Any, tuple[int, int]]:
    return font.getmask2(letter, "L", anchor="ls")
