"""The chart of winnings against what the same decisions were worth."""

import math
from collections.abc import Sequence
from itertools import accumulate

from bot.present.art.palette import GOLD, LINE, MINT, NIGHT, PANEL, PAPER
from bot.present.art.pen import Pen, Point
from bot.present.art.scene import Scene

WIDTH, HEIGHT = 640, 360
_TOP, _BOTTOM, _RIGHT = 74, 304, 612


def luck_chart(rounds: Sequence[tuple[int, float]]) -> bytes:
    """`rounds` holds each net and expected net, in tenths."""
    actual = list(accumulate((net / 10 for net, _ in rounds), initial=0.0))
    expected = list(accumulate((worth / 10 for _, worth in rounds), initial=0.0))
    ticks = _ticks(min(actual + expected), max(actual + expected))
    labels = [f"{tick:+,}" if tick else "0" for tick in ticks]
    left = 30 + 13 * max(map(len, labels))

    def spot(index: float, chips: float) -> Point:
        height = (chips - ticks[0]) / (ticks[-1] - ticks[0])
        return left + (_RIGHT - left) * index / len(rounds), _BOTTOM - (_BOTTOM - _TOP) * height

    pen = Pen(WIDTH, HEIGHT, NIGHT, oversize=2)
    for tick, text in zip(ticks, labels, strict=True):
        pen.line([spot(0, tick), spot(len(rounds), tick)], PANEL if tick else LINE, 1.5)
        pen.text(left - 10, spot(0, tick)[1], text, 22, PAPER, "rm", 0)
    pen.line([spot(*each) for each in enumerate(actual)], MINT, 4)
    pen.disc(*spot(len(rounds), actual[-1]), 6, MINT)
    for dot in range(51):
        index, share = divmod(dot * len(rounds) / 50, 1)
        here, following = expected[int(index)], expected[min(int(index) + 1, len(rounds))]
        pen.disc(*spot(index + share, here + (following - here) * share), 3, GOLD)

    pen.line([(28, 34), (68, 34)], MINT, 4)
    pen.text(78, 34, "Winnings", 24, PAPER, "lm", 0.015)
    for x in (234, 246, 258, 270):
        pen.disc(x, 34, 3, GOLD)
    pen.text(284, 34, "What the play was worth", 24, PAPER, "lm", 0.015)
    span = f"Last {len(rounds)} rounds" if len(rounds) > 1 else "One round"
    pen.text((left + _RIGHT) / 2, 334, span, 22, PAPER, "mm", 0)
    return Scene(pen.sprite()).png()


def _ticks(low: float, high: float) -> list[int]:
    rough = max(high - low, 4) / 4
    power = 10 ** math.floor(math.log10(rough))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
    first = math.floor(low / step)
    return [index * step for index in range(first, max(math.ceil(high / step), first + 1) + 1)]
