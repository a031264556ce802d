"""A picture as a list of placed sprites."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from bot.present.art.canvas import png, strips
from bot.present.art.canvas.sprite import SHADOW_MARGIN, Sprite
from bot.present.art.canvas.strips import Band, PlacedSprite
from bot.service.table_style import Felt


class Area(NamedTuple):
    """A rectangle, in pixels."""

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
    """A picture that is being put together: a background, and the sprites placed on it.

    Shadows and print blend into the felt, so they all go down first. Fixtures follow, and then the objects.

    `bands` part the whole height by what changes at different times, so that strips of it can be cached.
    """

    def __init__(self, background: Sprite, bands: tuple[Band, ...] = ()) -> None:
        self.background = background
        self.felt = Felt.GREEN
        self._bands = bands
        self._on_felt: list[PlacedSprite] = []
        self._fixtures: list[PlacedSprite] = []
        self._objects: list[PlacedSprite] = []

    @property
    def placed(self) -> list[PlacedSprite]:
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
        if not self._bands:
            return png.assemble(size, [strips.whole(self.background, self.placed)], self.felt)
        under, objects = self._by_band(self._on_felt + self._fixtures), self._by_band(self._objects)
        drawers = strips.drawers(self._bands)
        drawn = [
            draw(self.background, tuple(flat), tuple(raised))
            for draw, flat, raised in zip(drawers, under, objects, strict=True)
        ]
        return png.assemble(size, drawn, self.felt)

    def _by_band(self, placed: Sequence[PlacedSprite]) -> list[list[PlacedSprite]]:
        cuts = [band.bottom for band in self._bands[:-1]]
        found: list[list[PlacedSprite]] = [[] for _ in self._bands]
        for each in placed:
            sprite, _, top = each
            for band in found[bisect_right(cuts, top) : bisect_left(cuts, top + sprite.height) + 1]:
                band.append(each)
        return found
