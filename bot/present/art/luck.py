"""The chart of winnings against what the same decisions were worth."""

import math
from collections.abc import Sequence
from itertools import accumulate

from PIL import Image, ImageDraw

from bot.present.art.canvas.lettering import SMALL_TEXT, TEXT, label
from bot.present.art.canvas.outlines import Point
from bot.present.art.canvas.palette import FELTS
from bot.present.art.canvas.scene import Scene
from bot.present.art.canvas.sprite import background
from bot.present.art.parts.felt import CREAM_PRINT, GOLD_PRINT
from bot.present.art.parts.results import amount
from bot.present.language import Language

WIDTH, HEIGHT = 640, 360
_TOP, _BOTTOM, _RIGHT = 78, 304, 612
_KEY_Y = 34
_DOTS = 50
_SCALE = 2  # Lines are drawn this much too large, for smooth edges.


def luck_chart(rounds: Sequence[tuple[int, float]], language: Language) -> bytes:
    """The chart as a PNG. `rounds` holds each net and expected net, in tenths. There is at least one."""
    actual = list(accumulate((net / 10 for net, _ in rounds), initial=0.0))
    expected = list(accumulate((worth / 10 for _, worth in rounds), initial=0.0))
    ticks = _ticks(min(actual + expected), max(actual + expected))
    tick_labels = [
        label(amount(10 * tick, language, longest=8, signed=True), SMALL_TEXT, CREAM_PRINT) for tick in ticks
    ]
    left = 30 + max(each.width for each in tick_labels)

    def spot(index: float, chips: float) -> Point:
        height = (chips - ticks[0]) / (ticks[-1] - ticks[0])
        return left + (_RIGHT - left) * index / len(rounds), _BOTTOM - (_BOTTOM - _TOP) * height

    image = Image.new("L", (WIDTH * _SCALE, HEIGHT * _SCALE), FELTS.at(0.12))
    draw = ImageDraw.Draw(image)
    winnings = [spot(index, chips) for index, chips in enumerate(actual)]
    draw.polygon(_scaled([*winnings, spot(len(rounds), 0)]), FELTS.at(0.33))
    for tick in ticks:
        draw.line(_scaled([spot(0, tick), spot(len(rounds), tick)]), FELTS.at(0.28 if tick else 0.68), _SCALE)
    _solid_line(draw, winnings)
    _dot(draw, winnings[-1], 7, CREAM_PRINT)
    for dot in range(_DOTS + 1):
        index, share = divmod(dot * len(rounds) / _DOTS, 1)
        here, following = expected[int(index)], expected[min(int(index) + 1, len(rounds))]
        _dot(draw, spot(index + share, here + (following - here) * share), 3, GOLD_PRINT)
    _solid_line(draw, [(28, _KEY_Y), (68, _KEY_Y)])
    for x in (244, 256, 268, 280):
        _dot(draw, (x, _KEY_Y), 3, GOLD_PRINT)

    scene = Scene(background(image.reduce(_SCALE)))
    for tick, words in zip(ticks, tick_labels, strict=True):
        scene.print_on_felt(words, left - 10, round(spot(0, tick)[1]), 1)
    scene.print_on_felt(label(language.say("Winnings"), TEXT, CREAM_PRINT, room=150), 78, _KEY_Y, 0)
    scene.print_on_felt(label(language.say("What the play was worth"), TEXT, GOLD_PRINT, room=330), 294, _KEY_Y, 0)
    span = language.plural("Last {count} round", "Last {count} rounds", len(rounds))
    scene.print_on_felt(label(span, SMALL_TEXT, CREAM_PRINT, room=400), (left + _RIGHT) // 2, 334)
    return scene.png()


def _scaled(points: Sequence[Point]) -> list[Point]:
    return [(x * _SCALE, y * _SCALE) for x, y in points]


def _solid_line(draw: ImageDraw.ImageDraw, points: Sequence[Point]) -> None:
    draw.line(_scaled(points), CREAM_PRINT, 4 * _SCALE, joint="curve")


def _dot(draw: ImageDraw.ImageDraw, centre: Point, radius: int, index: int) -> None:
    draw.circle(_scaled([centre])[0], radius * _SCALE, index)


def _ticks(low: float, high: float) -> list[int]:
    rough = max(high - low, 4) / 4
    power = 10 ** math.floor(math.log10(rough))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
    first = math.floor(low / step)
    return [index * step for index in range(first, max(math.ceil(high / step), first + 1) + 1)]
