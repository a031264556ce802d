"""Signs that tell a result or the turn without colour."""

from enum import Enum, auto
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.present.art.canvas.outlines import star


class Mark(Enum):
    """A small sign that goes before a word."""

    UP = auto()
    DOWN = auto()
    LEVEL = auto()
    POINTER = auto()
    STAR = auto()
    SHIELD = auto()


# Outlines within a square from 0 to 1.
_OUTLINES: dict[Mark, list[list[tuple[float, float]]]] = {
    Mark.UP: [[(0.5, 0.08), (1, 0.92), (0, 0.92)]],
    Mark.DOWN: [[(0, 0.1), (1, 0.1), (0.5, 0.94)]],
    Mark.LEVEL: [[(0.1, top), (0.9, top), (0.9, top + 0.2), (0.1, top + 0.2)] for top in (0.2, 0.6)],
    Mark.POINTER: [[(0.14, 0.04), (0.96, 0.5), (0.14, 0.96)]],
    Mark.STAR: [star(0.5, 0.54, 0.54)],
    Mark.SHIELD: [[(0.5, 0), (0.92, 0.14), (0.9, 0.52), (0.76, 0.8), (0.5, 1), (0.24, 0.8), (0.1, 0.52), (0.08, 0.14)]],
}


@lru_cache(maxsize=64)
def mark_coverage(mark: Mark, side: int) -> Image.Image:
    large = Image.new("L", (4 * side, 4 * side))
    for outline in _OUTLINES[mark]:
        ImageDraw.Draw(large).polygon([(x * large.width, y * large.height) for x, y in outline], 255)
    return large.reduce(4)
