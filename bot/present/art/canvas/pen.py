"""Drawing one object in full colour with smooth edges: several times too large, then scaled down."""

from collections.abc import Iterable
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.present.art.canvas.lettering import typeset
from bot.present.art.canvas.outlines import Point
from bot.present.art.canvas.palette import SHADED_FELT, Colour, indexed
from bot.present.art.canvas.sprite import OVERSIZE, Sprite, shadow_of, solid

Box = tuple[float, float, float, float]

_MASTER_SIZE = 96


@lru_cache(maxsize=64)
def _master(text: str) -> Image.Image:
    return typeset(text, _MASTER_SIZE)


class Pen:
    """A canvas for one object, with the shapes to draw on it. It takes design units, each of `zoom` pixels."""

    def __init__(self, width: float, height: float, zoom: float = 1) -> None:
        self._scale = zoom * OVERSIZE
        size = (round(width * zoom) * OVERSIZE, round(height * zoom) * OVERSIZE)
        self._image = Image.new("RGBA", size, (*SHADED_FELT, 0))
        self._draw = ImageDraw.Draw(self._image)

    def box(self, box: Box, radius: float, fill: Colour | None, edge: Colour | None = None, width: float = 1) -> None:
        self._draw.rounded_rectangle(self._bounds(box), radius * self._scale, fill, edge, self._pixels(width))

    def oval(self, box: Box, fill: Colour | None, edge: Colour | None = None, width: float = 1) -> None:
        self._draw.ellipse(self._bounds(box), fill, edge, self._pixels(width))

    def disc(
        self, x: float, y: float, radius: float, fill: Colour | None, edge: Colour | None = None, width: float = 1
    ) -> None:
        self.oval((x - radius, y - radius, x + radius, y + radius), fill, edge, width)

    def shape(self, points: Iterable[Point], fill: Colour) -> None:
        self._draw.polygon(self._scaled(points), fill)

    def line(self, points: Iterable[Point], fill: Colour, width: float = 1) -> None:
        self._draw.line(self._scaled(points), fill, self._pixels(width), joint="curve")

    def text(self, x: float, y: float, text: str, size: float, fill: Colour, room: float) -> None:
        """Centred, and narrowed if it is wider than `room`."""
        master = _master(text)
        width = self._pixels(min(room, master.width * size / _MASTER_SIZE))
        height = self._pixels(master.height * size / _MASTER_SIZE)
        corner = (round(x * self._scale - width / 2), round(y * self._scale - height / 2))
        self._draw.bitmap(corner, master.resize((width, height), Image.Resampling.BILINEAR), fill)

    def turn(self, degrees: float) -> None:
        """Anticlockwise. Nothing more can be drawn afterwards."""
        self._image = self._image.rotate(degrees, expand=True, fillcolor=(*SHADED_FELT, 0))

    def sprite(self, shadow: Sprite | None = None) -> Sprite:
        """With a shadow of its own shape, unless it is given one to share."""
        coverage = self._image.getchannel("A").reduce(OVERSIZE)
        image = indexed(self._image.convert("RGB").reduce(OVERSIZE))
        return solid(image, coverage, shadow or shadow_of(coverage))

    def _pixels(self, units: float) -> int:
        return max(1, round(units * self._scale))

    def _scaled(self, points: Iterable[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]

    def _bounds(self, box: Box) -> tuple[int, int, int, int]:
        left, top, right, bottom = (round(each * self._scale) for each in box)
        return left, top, right - 1, bottom - 1
