"""The sets of cards that a hand can take without busting, and which set leads to which."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from bot.coach.dealer import POINTS, Flags, Ints


@dataclass(frozen=True)
class Draws:
    """Sets of further cards, from none upward by points."""

    counts: Ints
    points: Ints
    after: Ints  # set x card -> the set with that card added; one past the end for a bust.
    levels: tuple[slice, ...]  # Sets of equal points, highest first.

    def only(self, kept: Flags) -> Draws:
        """Some of the sets. A card that leads out of them counts as a bust."""
        size = np.count_nonzero(kept)
        renumbered = np.full(len(kept) + 1, size)
        renumbered[np.flatnonzero(kept)] = np.arange(size)
        return Draws(self.counts[kept], self.points[kept], renumbered[self.after[kept]], _levels(self.points[kept]))

    def reached(self, hits: Flags) -> Flags:
        """The sets that a hand can come to hold, if it takes a card on those in `hits`."""
        reached = np.zeros(len(hits) + 1, bool)
        reached[0] = True
        for level in reversed(self.levels):
            reached[self.after[level][reached[level] & hits[level]]] = True
        return reached[:-1]


@lru_cache(maxsize=22)
def draws_within(room: int) -> Draws:
    """Every set of up to `room` points."""
    shifts = np.arange(0, 50, 5)
    points, codes = np.array([0]), np.array([0])  # A code has five bits for the count of each value.
    for value in range(1, 11):
        copies = np.arange(room // value + 1)[:, None]
        fits = points + copies * value <= room
        points, codes = (points + copies * value)[fits], (codes + (copies << shifts[value - 1]))[fits]
    by_points = np.lexsort((codes, points))
    points, codes = points[by_points], codes[by_points]
    by_code = np.argsort(codes)
    found = np.searchsorted(codes[by_code], codes[:, None] + (1 << shifts)).clip(max=len(codes) - 1)
    after = np.where(points[:, None] + POINTS <= room, by_code[found], len(codes))
    return Draws(codes[:, None] >> shifts & 31, points, after, _levels(points))


def _levels(points: Ints) -> tuple[slice, ...]:
    edges = np.searchsorted(points, np.arange(points[-1] + 2)).tolist()
    return tuple(slice(start, end) for start, end in pairwise(edges) if start < end)[::-1]
