"""Drawing one sprite with smooth edges: several times too large, then scaled down."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from bot.present.art.palette import Colour, indexed

Point = tuple[float, float]
Box = tuple[float, float, float, float]

OVERSIZE = 4


@dataclass(frozen=True, slots=True, eq=False)
class Sprite:
    """Palette indexes, with a one-bit mask unless it is a full rectangle."""

    image: Image.Image
    mask: Image.Image | None = None

    @property
    def width(self) -> int:
        return self.image.width

    @property
    def height(self) -> int:
        return self.image.height


@lru_cache(maxsize=64)
def font(size: int) -> ImageFont.FreeTypeFont:
    """The font inside Pillow, so that pictures are the same on every host."""
    loaded = ImageFont.load_default(size)
    assert isinstance(loaded, ImageFont.FreeTypeFont)
    return loaded


def curve(*controls: Point) -> list[Point]:
    """Points along joined cubic Béziers: a start, then three points for each."""
    points = []
    for index in range(0, len(controls) - 1, 3):
        for step in range(17):
            t = step / 16
            weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3)
            pulls = list(zip(weights, controls[index : index + 4], strict=True))
            points.append((sum(w * x for w, (x, _) in pulls), sum(w * y for w, (_, y) in pulls)))
    return points


def mirrored(half: Sequence[Point], axis: float = 0) -> list[Point]:
    return [*half, *((2 * axis - x, y) for x, y in reversed(half))]


class Pen:
    """Takes design units, of which `zoom` make a pixel."""

    def __init__(self, width: float, height: float, ground: Colour, zoom: float = 1, oversize: int = OVERSIZE) -> None:
        self._scale, self._oversize = zoom * oversize, oversize
        self.image = Image.new("RGB", (round(width * zoom) * oversize, round(height * zoom) * oversize), ground)
        self._draw = ImageDraw.Draw(self.image)

    def box(self, box: Box, radius: float, fill: Colour | None, edge: Colour | None = None, width: float = 1) -> None:
        self._draw.rounded_rectangle(self._bounds(box), radius * self._scale, fill, edge, self._pixels(width))

    def oval(self, box: Box, fill: Colour | None, edge: Colour | None = None, width: float = 1) -> None:
        self._draw.ellipse(self._bounds(box), fill, edge, self._pixels(width))

    def disc(
        self, x: float, y: float, radius: float, fill: Colour | None, edge: Colour | None = None, width: float = 1
    ) -> None:
        self.oval((x - radius, y - radius, x + radius, y + radius), fill, edge, width)

    def wedge(self, box: Box, start: float, end: float, fill: Colour) -> None:
        self._draw.pieslice(self._bounds(box), start, end, fill)

    def shape(self, points: Iterable[Point], fill: Colour) -> None:
        self._draw.polygon(self._scaled(points), fill)

    def line(self, points: Iterable[Point], fill: Colour, width: float = 1) -> None:
        self._draw.line(self._scaled(points), fill, self._pixels(width), joint="curve")

    def text(
        self, x: float, y: float, text: str, size: float, fill: Colour, anchor: str = "mm", bold: float = 0.03
    ) -> None:
        spot = (x * self._scale, y * self._scale)
        self._draw.text(spot, text, fill, font(self._pixels(size)), anchor, stroke_width=size * self._scale * bold)

    def sprite(self, outline: Box | None = None, radius: float = 0) -> Sprite:
        """With an `outline`, only that rounded box of the drawing is pasted."""
        image = indexed(self.image.reduce(self._oversize))
        if outline is None:
            return Sprite(image)
        mask = Image.new("L", self.image.size)
        ImageDraw.Draw(mask).rounded_rectangle(self._bounds(outline), radius * self._scale, 255)
        return Sprite(image, mask.reduce(self._oversize).point(lambda level: 255 * (level > 24), "1"))

    def _pixels(self, units: float) -> int:
        return max(1, round(units * self._scale))

    def _scaled(self, points: Iterable[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]

    def _bounds(self, box: Box) -> tuple[int, int, int, int]:
        left, top, right, bottom = (round(each * self._scale) for each in box)
        return left, top, right - 1, bottom - 1
