"""Confetti, for a result that deserves it."""

import math
from collections.abc import Sequence
from functools import lru_cache

from bot.present.art.canvas.palette import GOLD, PAPER, RED, Colour
from bot.present.art.canvas.pen import Pen
from bot.present.art.canvas.scene import Area, Scene
from bot.present.art.canvas.sprite import Sprite

_COLOURS = (GOLD, PAPER, GOLD, RED, GOLD)


def put_confetti(scene: Scene, area: Area, pieces: int, *, keep_clear: Sequence[Area] = ()) -> None:
    """Put it down first, so that it lies under the cards. `keep_clear` is for words printed on the felt."""
    for piece in _scattered(area, pieces, tuple(keep_clear)):
        scene.put(*piece)


@lru_cache(maxsize=16)
def _scattered(area: Area, pieces: int, keep_clear: tuple[Area, ...]) -> list[tuple[Sprite, int, int]]:
    found = []
    for piece in range(pieces):
        # Steps of these two irrational shares spread the pieces evenly, and in no visible pattern.
        across, down = (0.5 + piece * 0.7549) % 1, (0.5 + piece * 0.5698) % 1
        x, y = area.left + round(across * area.width), area.top + round(down * area.height)
        if not any(clear.left <= x <= clear.right and clear.top <= y <= clear.bottom for clear in keep_clear):
            found.append((_piece(_COLOURS[piece % len(_COLOURS)], piece % 7), x, y))
    return found


@lru_cache(maxsize=32)
def _piece(colour: Colour, twist: int) -> Sprite:
    pen = Pen(20, 20)
    length = 7 + twist % 3
    angles = [twist * 0.9 + corner for corner in (0, 0.8, math.pi, math.pi + 0.8)]
    pen.shape([(10 + length * math.cos(angle), 10 + length * math.sin(angle)) for angle in angles], colour)
    return pen.sprite()
