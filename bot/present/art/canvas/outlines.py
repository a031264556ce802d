"""The points of curves, stars and mirrored shapes."""

import math
from collections.abc import Sequence

Point = tuple[float, float]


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


def star(x: float, y: float, radius: float, *, points: int = 5, waist: float = 0.46) -> list[Point]:
    """A star's outline, with a point at the top. `waist` is the share of the radius between the points."""
    corners = [(corner * math.pi / points, radius * (waist if corner % 2 else 1)) for corner in range(2 * points)]
    return [(x + reach * math.sin(angle), y - reach * math.cos(angle)) for angle, reach in corners]
