"""The chart in the owner's report: a bar for each day's players, with the new ones in gold on top."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby

from PIL import Image, ImageDraw

from bot.core.chips import in_tenths
from bot.present.art.canvas.lettering import SMALL_TEXT, TEXT, label
from bot.present.art.canvas.palette import FELTS, GOLD, PAPER, Colour
from bot.present.art.canvas.pen import Pen
from bot.present.art.canvas.scene import Scene
from bot.present.art.canvas.sprite import Sprite, background
from bot.present.art.parts.felt import CREAM_PRINT, GOLD_PRINT
from bot.present.art.parts.results import amount
from bot.present.language import Language
from bot.store.activity import Day
from bot.store.periods import DAY_SECONDS, Span

WIDTH, HEIGHT = 640, 360
_MARGIN, _KEY_Y, _LETTERS_Y = 19, 32, 326
_PANEL_TOP, _PANEL_BOTTOM, _FLOOR = 62, 348, 304
_TALLEST, _SHORTEST = 166, 6
_BAR_WIDTH, _CORNER = 29, 6
_FEWEST_AT_TALLEST = 4  # So that a single player does not look like a crowd.


def turnout_chart(days: Sequence[Day], language: Language) -> bytes:
    """The chart as a PNG. `days` end with today. Each week has a panel of its own."""
    step = (WIDTH - 2 * _MARGIN) // len(days)
    centres = {each.day: _MARGIN + step * index + step // 2 for index, each in enumerate(days)}
    weeks = [[centres[each.day] for each in week] for _, week in groupby(days, _week_of)]
    panels = [(week[0] - step // 2 + 2, week[-1] + step // 2 - 2) for week in weeks]
    scene = Scene(_felt(panels))
    for (left, right), name in zip(
        reversed(panels), (language.say("This week"), language.say("Last week")), strict=False
    ):
        if right - left > 2 * step:
            scene.print_on_felt(label(name, SMALL_TEXT, CREAM_PRINT, room=right - left - 20), left + 10, 84, 0)
    per_player = _TALLEST / max(_FEWEST_AT_TALLEST, *(each.players for each in days))
    for each in days:
        x, ink = centres[each.day], GOLD_PRINT if each is days[-1] else CREAM_PRINT
        scene.print_on_felt(label(language.weekday_letter(_weekday_of(each)), TEXT, ink), x, _LETTERS_Y)
        if each.players:
            bar = _bar(each, per_player)
            scene.put(bar, x, _FLOOR - bar.height + bar.height // 2)
            count = label(amount(in_tenths(each.players), language, longest=4), TEXT, CREAM_PRINT, room=step - 3)
            scene.print_on_felt(count, x, _FLOOR - bar.height - 16)
    _print_key(scene, language)
    return scene.png()


def _weekday_of(day: Day) -> int:
    return datetime.fromtimestamp(day.day * DAY_SECONDS, UTC).weekday()


def _week_of(day: Day) -> int:
    return Span.WEEK.period(day.day * DAY_SECONDS)


def _felt(panels: Sequence[tuple[int, int]]) -> Sprite:
    """Drawn twice too large, for smooth corners. This week's panel is the lightest."""
    image = Image.new("L", (2 * WIDTH, 2 * HEIGHT), FELTS.at(0.12))
    draw = ImageDraw.Draw(image)
    for left, right in panels:
        light = 0.36 if right == panels[-1][1] else 0.24
        draw.rounded_rectangle((2 * left, 2 * _PANEL_TOP, 2 * right, 2 * _PANEL_BOTTOM), 20, FELTS.at(light))
        draw.line((2 * left + 8, 2 * _FLOOR + 3, 2 * right - 8, 2 * _FLOOR + 3), FELTS.at(0.66), 4)
    return background(image.reduce(2))


def _bar(day: Day, per_player: float) -> Sprite:
    height = max(_SHORTEST, round(day.players * per_player))
    pen = Pen(_BAR_WIDTH, height)
    pen.box((0, 0, _BAR_WIDTH, height + _CORNER), _CORNER, GOLD if day.newcomers else PAPER)
    if 0 < day.newcomers < day.players:
        gold = min(max(height * day.newcomers / day.players, _SHORTEST / 2), height - _SHORTEST / 2)
        pen.box((0, gold, _BAR_WIDTH, height), 0, PAPER)
    return pen.sprite()


def _print_key(scene: Scene, language: Language) -> None:
    right = WIDTH - _MARGIN - 4
    for words, colour, ink in (
        (language.say_as("players", "Returning"), PAPER, CREAM_PRINT),
        (language.say_as("players", "New"), GOLD, GOLD_PRINT),
    ):
        name = label(words, SMALL_TEXT, ink, room=150)
        scene.print_on_felt(name, right, _KEY_Y, 1)
        scene.put(_swatch(colour), right - name.width - 8, _KEY_Y, 1)
        right -= name.width + 46
    title = label(language.say("Players each day"), TEXT, CREAM_PRINT, room=right - _MARGIN)
    scene.print_on_felt(title, _MARGIN + 4, _KEY_Y, 0)


def _swatch(colour: Colour) -> Sprite:
    pen = Pen(18, 18)
    pen.box((0, 0, 18, 18), 4, colour)
    return pen.sprite()
