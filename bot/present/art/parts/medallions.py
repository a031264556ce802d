"""A badge as an enamel medallion in a bevelled gold rim. Each group has its own shape and colour."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.present.art.canvas.outlines import Point, curve, mirrored
from bot.present.art.canvas.palette import BLUE, BRONZE, GOLD, GREEN, INK, PAPER, PURPLE, RED, WOOD, Colour, blend
from bot.present.art.canvas.pen import Pen
from bot.present.art.canvas.sprite import Sprite
from bot.present.art.parts.emblems import Brush, draw_emblem
from bot.service.badges.catalogue import BY_NAME, Group

_SIDE = 100  # In design units.
_MIDDLE = _SIDE / 2
_LIGHT = math.radians(-125)  # From the upper left.
_RAYS = 12


class _Mould(NamedTuple):
    """The outlines of the rim and of the enamel, clockwise about (0, 0), and the ends of the enamel's ramp."""

    rim: Sequence[Point]
    face: Sequence[Point]
    dark: Colour
    bright: Colour


def _wavy_ring(radius: float, waves: int, depth: float) -> list[Point]:
    angles = [step * math.tau / 144 for step in range(144)]
    reaches = [radius - depth * (1 - math.cos(waves * (angle + math.pi / 2))) / 2 for angle in angles]
    return [(reach * math.cos(angle), reach * math.sin(angle)) for angle, reach in zip(angles, reaches, strict=True)]


def _polygon(radii: Sequence[float]) -> list[Point]:
    step = math.tau / len(radii)
    return [
        (radius * math.sin(corner * step), -radius * math.cos(corner * step)) for corner, radius in enumerate(radii)
    ]


def _scaled(outline: Sequence[Point], scale: float) -> list[Point]:
    return [(x * scale, y * scale) for x, y in outline]


_SHIELD = mirrored(curve((0, -48), (12, -41), (28, -38), (43, -38), (46, 4), (36, 34), (0, 49)))
_HEXAGON = _polygon([50] * 6)
_MOULDS = {
    Group.CARDS: _Mould(_wavy_ring(49, 18, 3.5), _wavy_ring(37.5, 0, 0), (32, 4, 12), RED),
    Group.SKILL: _Mould(_SHIELD, _scaled(_SHIELD, 0.82), (8, 12, 32), blend(BLUE, PAPER, 0.11)),
    Group.STUDY: _Mould(_HEXAGON, _scaled(_HEXAGON, 0.82), (4, 32, 22), GREEN),
    Group.COMPANY: _Mould(_polygon([50, 42.5] * 12), _wavy_ring(36.5, 0, 0), (24, 8, 40), PURPLE),
}
_GOLDS = (WOOD, BRONZE, GOLD, blend(GOLD, PAPER, 0.75))
_IRONS = tuple(blend(INK, PAPER, share) for share in (0, 0.1, 0.2, 0.4))


@lru_cache(maxsize=128)
def medallion(badge: str, side: int, *, earned: bool = True) -> Sprite:
    """A badge's medallion, `side` pixels square. One that is yet to be earned is cast in plain iron."""
    mould, metal = _MOULDS[BY_NAME[badge].group], _GOLDS if earned else _IRONS
    pen = Pen(_SIDE, _SIDE, side / _SIDE)
    brush = Brush(pen, _MIDDLE, _MIDDLE)
    brush.shape(mould.rim, blend(metal[0], INK, 0.5))
    _bevel(brush, _scaled(mould.rim, 0.98), 0.88, metal, _LIGHT)
    brush.shape(_scaled(mould.rim, 0.89), _shade(metal, 0.62))
    _bevel(brush, _scaled(mould.face, 1.07), 0.9, metal, _LIGHT + math.pi)
    if earned:
        _enamel(brush, mould)
        draw_emblem(Brush(pen, _MIDDLE + 1, _MIDDLE + 2, lambda _: blend(mould.dark, mould.bright, 0.2)), badge)
        draw_emblem(brush, badge)
    else:
        brush.shape(mould.face, INK)
        draw_emblem(
            Brush(pen, _MIDDLE, _MIDDLE, lambda colour: blend(INK, PAPER, 0.5 * (sum(colour) / 765) ** 1.5)), badge
        )
    return pen.sprite()


@lru_cache(maxsize=4)
def emblem_sprite(badge: str, side: int) -> Sprite:
    """A badge's emblem by itself."""
    pen = Pen(56, 56, side / 56)
    draw_emblem(Brush(pen, 28, 28), badge)
    return pen.sprite()


def _shade(metal: Sequence[Colour], light: float) -> Colour:
    place = min(light, 0.999) * (len(metal) - 1)
    return blend(metal[int(place)], metal[int(place) + 1], place % 1)


def _bevel(brush: Brush, outline: Sequence[Point], inner: float, metal: Sequence[Colour], light: float) -> None:
    """Facets from the outline inwards, each as bright as it faces the light."""
    for start, end in zip(outline, [*outline[1:], outline[0]], strict=True):
        if start != end:
            facing = math.atan2(start[0] - end[0], end[1] - start[1])
            brush.shape(
                [start, end, *_scaled([end, start], inner)], _shade(metal, 0.58 + 0.42 * math.cos(facing - light))
            )


def _enamel(brush: Brush, mould: _Mould) -> None:
    """Rays that glow towards the middle."""
    lit = [
        [_on_outline(mould.face, (ray + share) * math.tau / _RAYS - math.pi / 2) for share in (-0.25, 0, 0.25)]
        for ray in range(_RAYS)
    ]
    brush.shape(mould.face, blend(mould.dark, mould.bright, 0.2))
    for scale, glow in ((0.96, 0.52), (0.9, 0.62), (0.82, 0.72), (0.7, 0.82)):
        brush.shape(_scaled(mould.face, scale), blend(mould.dark, mould.bright, glow))
        for edge in lit:
            brush.shape([(0, 0), *_scaled(edge, scale)], blend(mould.dark, mould.bright, glow + 0.18))


def _on_outline(outline: Sequence[Point], angle: float) -> Point:
    """Where a ray from (0, 0) leaves the outline."""
    cos, sin = math.cos(angle), math.sin(angle)
    for (x, y), (next_x, next_y) in zip(outline, [*outline[1:], outline[0]], strict=True):
        before, after = cos * y - sin * x, cos * next_y - sin * next_x
        if before <= 0 < after:
            share = before / (before - after)
            return x + (next_x - x) * share, y + (next_y - y) * share
    raise ValueError("The outline does not go round (0, 0).")
