"""Sprites: the small images from which a picture is pasted together."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

from bot.present.art.canvas.palette import FELTS

OVERSIZE = 3
SHADOW_MARGIN = 8
_SHADOW_DROP = 3
_WORTH_SLICING = 8_000  # Pixels.

_SHADOW_LEVELS = [round(level / 51) * 34 for level in range(256)]  # Few levels compress well.
_MOSTLY_COVERED = [255 if level > 140 else 0 for level in range(256)]


class Slice(NamedTuple):
    """Some of a sprite's rows, with a mask only if they have gaps."""

    top: int
    bottom: int
    fill: Image.Image | int
    mask: Image.Image | None


@dataclass(frozen=True, eq=False)
class Sprite:
    """A small image: palette indexes, or one index, to paste through a mask.

    Where the mask is partly clear, what lies below must be of the same ramp.
    """

    fill: Image.Image | int
    mask: Image.Image
    width: int
    height: int
    shadow: Sprite | None = None

    @cached_property
    def slices(self) -> list[Slice]:
        """Rows with no gap in them, as nearly all of a card's, need no mask, and are copied whole."""
        fill, mask = self.fill, self.mask
        if isinstance(fill, int):
            return [Slice(0, self.height, fill, mask)]
        row_has_gaps = ImageChops.invert(mask).getprojection()[1] if self.width * self.height > _WORTH_SLICING else []
        if all(row_has_gaps):
            return [Slice(0, self.height, fill, mask)]
        found, top = [], 0
        for has_gaps, rows in groupby(row_has_gaps):
            bottom = top + len(list(rows))
            box = (0, top, self.width, bottom)
            found.append(Slice(top, bottom, fill.crop(box), mask.crop(box) if has_gaps else None))
            top = bottom
        return found


def background(image: Image.Image) -> Sprite:
    return Sprite(image, Image.new("1", image.size, 1), image.width, image.height)


def tint(coverage: Image.Image, index: int) -> Sprite:
    """A shape in one colour, to go on a ground of that colour's ramp."""
    return Sprite(index, coverage, coverage.width, coverage.height)


def solid(image: Image.Image, coverage: Image.Image, shadow: Sprite | None = None) -> Sprite:
    """An object that can lie on anything. Its edge must already fade to dark."""
    return Sprite(image, coverage.point(_MOSTLY_COVERED, "1"), image.width, image.height, shadow)


def shadow_of(coverage: Image.Image) -> Sprite:
    """It is dark right under the object too, which smooths the hard edge of the object's mask."""
    margin = SHADOW_MARGIN
    padded = coverage.crop((-margin, -margin, coverage.width + margin, coverage.height + margin))
    dropped = padded.crop((0, -_SHADOW_DROP, padded.width, padded.height - _SHADOW_DROP))
    blurred = dropped.filter(ImageFilter.GaussianBlur(2.8))
    return tint(ImageChops.lighter(blurred, padded).point(_SHADOW_LEVELS), FELTS.darkest)


def widened(image: Image.Image, width: int) -> Image.Image:
    """The image with its middle column repeated."""
    half = image.width // 2
    wide = image.crop((half, 0, half + 1, image.height)).resize((width, image.height), Image.Resampling.NEAREST)
    wide.paste(image.crop((0, 0, half, image.height)), (0, 0))
    wide.paste(image.crop((image.width - half, 0, image.width, image.height)), (width - half, 0))
    return wide
