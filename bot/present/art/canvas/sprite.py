"""Sprites: the small images from which a picture is pasted together."""

from __future__ import annotations

from dataclasses import dataclass

from PIL import Image, ImageChops, ImageFilter

from bot.present.art.canvas.palette import FELTS

OVERSIZE = 3
SHADOW_MARGIN = 8
_SHADOW_DROP = 3

_SHADOW_LEVELS = [round(level / 51) * 34 for level in range(256)]  # Few levels compress well.
_MOSTLY_COVERED = [255 if level > 140 else 0 for level in range(256)]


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
