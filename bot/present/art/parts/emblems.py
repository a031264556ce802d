"""The picture in the middle of each badge. An emblem is drawn about (0, 0), and reaches about 27 units from there."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from bot.present.art.canvas.outlines import Point, curve, mirrored, star
from bot.present.art.canvas.palette import BLUE, BRONZE, GOLD, GREEN, INK, PAPER, RED, WOOD, Colour, blend
from bot.present.art.canvas.pen import Pen
from bot.present.art.parts.suits import draw_suit

_PALE, _DEEP = blend(GOLD, PAPER, 0.55), blend(GOLD, BRONZE, 0.6)
_STEEL, _SLATE = blend(PAPER, INK, 0.2), blend(PAPER, INK, 0.42)


@dataclass(frozen=True, slots=True)
class Brush:
    """A pen with an origin and a turn of its own. `tone` can change every colour, for a shadow or an engraving."""

    pen: Pen
    x: float
    y: float
    tone: Callable[[Colour], Colour] = lambda colour: colour
    degrees: float = 0

    def turned(self, degrees: float, x: float = 0, y: float = 0) -> "Brush":
        """Clockwise, about a new origin. Text and suits stay upright."""
        across, down = self._place((x, y))
        return replace(self, x=across, y=down, degrees=self.degrees + degrees)

    def shape(self, points: Iterable[Point], colour: Colour) -> None:
        self.pen.shape(map(self._place, points), self.tone(colour))

    def line(self, points: list[Point], colour: Colour, width: float) -> None:
        """With round ends."""
        self.pen.line(map(self._place, points), self.tone(colour), width)
        for end in (points[0], points[-1]):
            self.disc(*end, width / 2, colour)

    def disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self.pen.disc(*self._place((x, y)), radius, self.tone(colour))

    def box(self, left: float, top: float, right: float, bottom: float, colour: Colour, radius: float = 0) -> None:
        corners = ((right, bottom, -1, -1), (left, bottom, 1, -1), (left, top, 1, 1), (right, top, -1, 1))
        points = [
            point
            for quarter, (x, y, across, down) in enumerate(corners)
            for point in _arc(x + across * radius, y + down * radius, radius, 90 * quarter, 90 * quarter + 90)
        ]
        self.shape(points, colour)

    def text(self, x: float, y: float, words: str, size: float, colour: Colour, room: float = 56) -> None:
        self.pen.text(*self._place((x, y)), words, size, self.tone(colour), room)

    def suit(self, suit: str, x: float, y: float, radius: float, colour: Colour) -> None:
        draw_suit(self.pen, suit, *self._place((x, y)), radius, self.tone(colour))

    def _place(self, point: Point) -> Point:
        cos, sin = math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees))
        return self.x + point[0] * cos - point[1] * sin, self.y + point[0] * sin + point[1] * cos


EMBLEMS: dict[str, Callable[[Brush], None]] = {}


def draw_emblem(brush: Brush, badge: str) -> None:
    """Draw a badge's emblem."""
    EMBLEMS[badge](brush)


def _emblem(badge: str) -> Callable[[Callable[[Brush], None]], None]:
    return lambda draw: EMBLEMS.update({badge: draw})


def _arc(x: float, y: float, radius: float, start: int, end: int) -> list[Point]:
    angles = [math.radians(degrees) for degrees in (*range(start, end, 10), end)]
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _sparkle(brush: Brush, x: float, y: float, radius: float) -> None:
    brush.shape(star(x, y, radius, points=4, waist=0.3), PAPER)


def _card(brush: Brush, width: float, height: float) -> None:
    brush.box(-width / 2 - 0.8, -height / 2 - 0.8, width / 2 + 0.8, height / 2 + 0.8, _SLATE, 3.5)
    brush.box(-width / 2, -height / 2, width / 2, height / 2, PAPER, 3)


def _chip(brush: Brush, x: float, y: float, radius: float, colour: Colour) -> None:
    brush.disc(x, y, radius + 0.9, INK)
    brush.disc(x, y, radius, colour)
    for start in range(-12, 348, 60):
        brush.shape([(x, y), *_arc(x, y, radius, start, start + 24)], PAPER)
    brush.disc(x, y, radius * 0.72, colour)
    brush.disc(x, y, radius * 0.62, PAPER)


@_emblem("natural")
def _ace_and_king(brush: Brush) -> None:
    for degrees, x, rank, suit, colour in ((-13, -10, "A", "S", INK), (13, 11, "K", "H", RED)):
        card = brush.turned(degrees, x, 0)
        _card(card, 25, 37)
        card.text(-1.5 if x < 0 else 0, -8, rank, 17, colour)
        card.suit(suit, -1.5 if x < 0 else 0, 8, 7, colour)


@_emblem("endless")
def _infinity(brush: Brush) -> None:
    steps = [step * math.pi / 32 for step in range(65)]
    loop = [(24 * math.cos(t) / (1 + math.sin(t) ** 2), 15 * math.sin(2 * t) / (1 + math.sin(t) ** 2)) for t in steps]
    brush.line(loop, _DEEP, 8)
    brush.line([(x, y - 1) for x, y in loop], GOLD, 5.5)
    brush.line(loop[11:22], WOOD, 10)
    brush.line(loop[9:24], _DEEP, 8)
    brush.line([(x, y - 1) for x, y in loop[7:26]], GOLD, 5.5)
    _sparkle(brush, 0, -19, 5)
    _sparkle(brush, 0, 19, 5)


@_emblem("simple")
def _sailing_boat(brush: Brush) -> None:
    brush.shape([*curve((1, -26), (14, -16), (20, -4), (21, 8)), (1, 8)], PAPER)
    brush.shape([*curve((-2.5, -19), (-8, -8), (-13, 1), (-20, 8)), (-2.5, 8)], _STEEL)
    brush.shape([(-23, 11), (23, 11), *curve((23, 11), (20, 18), (17, 22), (13, 22)), (-13, 22)], GOLD)
    brush.shape([(-18.5, 16), (20, 16), (13, 22), (-13, 22)], _DEEP)


@_emblem("photo-finish")
def _chequered_flag(brush: Brush) -> None:
    def at(column: float, row: int) -> Point:
        return -15 + 7.6 * column, -19 + 7.5 * row + 2.4 * math.sin(column * 1.35)

    for column in range(5):
        for row in range(4):
            along = [column + step / 4 for step in range(5)]
            square = [*(at(each, row) for each in along), *(at(each, row + 1) for each in reversed(along))]
            brush.shape(square, INK if (row + column) % 2 else PAPER)
    brush.line([(-16.5, -19), (-16.5, 23)], GOLD, 3.4)
    brush.disc(-16.5, -21, 3.2, _PALE)


@_emblem("high-five")
def _five_cards(brush: Brush) -> None:
    for number, suit in enumerate("CHSD "):
        card = brush.turned(19 * (number - 2), 0, 17).turned(0, 0, -21)
        _card(card, 19, 30)
        if number < 4:
            card.suit(suit, -4.5, -10, 3.2, RED if suit in "HD" else INK)
    brush.disc(0, 13, 12, WOOD)
    brush.disc(0, 13, 11, GOLD)
    brush.text(0, 13, "5", 20, INK)
    card.suit("H", 1, -4, 5.5, RED)


@_emblem("sevens")
def _three_sevens(brush: Brush) -> None:
    brush.box(-28, -15, 28, 15, GOLD, 5)
    for x in (-17.5, 0, 17.5):
        brush.box(x - 8, -12.5, x + 8, 12.5, _STEEL, 2.5)
        brush.box(x - 8, -9, x + 8, 9, PAPER)
        brush.text(x, 0, "7", 27, RED)
    for y in (-22, 22):
        _sparkle(brush, 0, y, 5.5)


@_emblem("double-down")
def _two_chips(brush: Brush) -> None:
    _chip(brush, -9, -8, 16, RED)
    _chip(brush, 7, 5, 18, GREEN)
    brush.text(7, 5, "\N{MULTIPLICATION SIGN}2", 16, INK, 19)


@_emblem("nerves")
def _anchor(brush: Brush) -> None:
    brush.line(_arc(0, -20, 4.6, 0, 360), GOLD, 3.2)
    brush.line([(0, -14), (0, 22)], GOLD, 5)
    brush.line([(-10, -8), (10, -8)], _PALE, 4)
    brush.line(_arc(0, 3, 19.5, 12, 168), GOLD, 5)
    for side in (-1, 1):
        brush.shape([(20.5 * side, -1), (25.5 * side, 11), (12.5 * side, 8)], _PALE)
    brush.shape([(-6, 23), (6, 23), (0, 29)], GOLD)


@_emblem("clean-sweep")
def _broom(brush: Brush) -> None:
    broom = brush.turned(36, 1, -1)
    broom.line([(0, -28), (0, 0)], _PALE, 4.2)
    broom.shape(mirrored([*curve((4, -3), (11, 0), (13, 12), (15, 25)), (0, 27)]), GOLD)
    for x in (-6, -2, 2, 6):
        broom.line([(x, 13), (x * 1.45, 25)], BRONZE, 1.3)
    broom.box(-11, 3, 11, 8, RED, 1.5)
    _sparkle(brush, -15, -15, 7)
    _sparkle(brush, 17, 7, 5)


@_emblem("wise-retreat")
def _white_flag(brush: Brush) -> None:
    flag = brush.turned(-10, 1, 0)
    top, bottom = (curve((-12, y), (-2, y - 8), (8, y + 8), (23, y - 1)) for y in (-19, 5))
    flag.shape([*top, *reversed(bottom)], PAPER)
    flag.shape([*top[6:12], *reversed(bottom[6:12])], _STEEL)
    flag.line([(-13, -21), (-13, 22)], GOLD, 3.6)
    flag.disc(-13, -23, 3.4, _PALE)


@_emblem("soft-touch")
def _feather(brush: Brush) -> None:
    feather = brush.turned(36, 1, -1)
    upper = curve((0, -30), (9, -23), (13, -12), (12, -5))
    vane = [*upper, (5, 1), *curve((12, -2), (11, 4), (10, 7), (9, 9)), (3, 12), (7, 12), (0, 19)]
    feather.shape([(-x, y) for x, y in vane], PAPER)
    feather.shape(vane, _STEEL)
    feather.line([(0, -17), (0, 28)], GOLD, 2.2)


@_emblem("by-the-book")
def _open_book(brush: Brush) -> None:
    brush.shape(mirrored([(26, -15), (26, 16), (5, 16), (0, 19)]), GOLD)
    for side, colour in ((-1, PAPER), (1, blend(PAPER, INK, 0.1))):
        top, bottom = (curve((0, y), (5, y - 6), (15, y - 6), (23, y - 5)) for y in (-15, 16))
        brush.shape([(x * side, y) for x, y in (*top, *reversed(bottom))], colour)
    brush.line([(0, -14), (0, 15)], _SLATE, 1)
    brush.suit("S", -11.5, -4, 7.5, INK)
    brush.line([(6, -4), (10, 1), (18, -11)], GREEN, 3.6)


@_emblem("challenger")
def _summit(brush: Brush) -> None:
    brush.shape([(2, 18), (14, -2), (26, 18)], _SLATE)
    brush.shape([(-25, 18), (-4, -13), (17, 18)], _DEEP)
    brush.shape([(-25, 18), (-4, -13), (-7, 18)], GOLD)
    brush.shape([(-4, -13), (4.5, -0.5), (-1, -3), (-4.5, 2), (-8, -3), (-12.5, -0.5)], PAPER)
    brush.line([(-4, -13), (-4, -26)], PAPER, 1.8)
    brush.shape([(-3, -27), (11, -22), (-3, -17)], RED)


@_emblem("graduate")
def _mortarboard(brush: Brush) -> None:
    brush.shape(mirrored([(15, -2), *curve((15, 13), (11, 18), (5, 19), (0, 19))]), _STEEL)
    brush.shape([(-28, -5), (0, 8), (28, -5), (0, -17)], _SLATE)
    brush.shape([(-28, -7), (0, 5), (28, -7), (0, -19)], PAPER)
    brush.line([(0, -7), (21, -3), (21, 9)], GOLD, 2)
    brush.disc(0, -7, 2.8, _DEEP)
    brush.shape([(21, 6), (25, 17), (17, 17)], GOLD)


@_emblem("quick-study")
def _lightning(brush: Brush) -> None:
    brush.shape([(9, -28), (-17, 5), (-3, 5), (-9, 28), (17, -6), (3, -6)], GOLD)
    brush.shape([(9, -28), (-17, 5), (-6, 1), (0, -4)], _PALE)
    _sparkle(brush, -15, -13, 5)
    _sparkle(brush, 15, 13, 5)


@_emblem("counter")
def _abacus(brush: Brush) -> None:
    for y, beads, colour in ((-10, (-14, -6, 14), PAPER), (0, (-14, 6, 14), RED), (10, (-14, -6, 2), PAPER)):
        brush.line([(-21, y), (21, y)], _PALE, 1.4)
        for x in beads:
            brush.disc(x, y, 4.2, colour)
    brush.line([(0, -18), (21, -18), (21, 18), (-21, 18), (-21, -18), (0, -18)], GOLD, 4)


@_emblem("perfect-ten")
def _ten(brush: Brush) -> None:
    brush.text(0, 5, "10", 44, PAPER)
    for x, y, radius in ((-14, -17, 5), (0, -21, 7), (14, -17, 5)):
        brush.shape(star(x, y, radius), GOLD)


@_emblem("sharpest")
def _bulls_eye(brush: Brush) -> None:
    for radius, colour in ((22, PAPER), (17.5, RED), (13, PAPER), (8.5, RED), (4, GOLD)):
        brush.disc(-1, 1, radius, colour)
    arrow = brush.turned(45, -1, 1)
    arrow.line([(0, 0), (0, -27)], INK, 2.6)
    arrow.shape(mirrored([(0, -17), (5.5, -22), (5.5, -31), (0, -26)]), GOLD)


@_emblem("good-company")
def _two_friends(brush: Brush) -> None:
    for x, y, colour in ((10, -3, GOLD), (-9, 1, PAPER)):
        brush.shape(mirrored(curve((x, y + 1), (x + 10, y + 1), (x + 15, y + 8), (x + 15, y + 19)), x), colour)
        brush.disc(x, y - 10, 8.6, colour)


@_emblem("full-table")
def _seven_seats(brush: Brush) -> None:
    for seat in range(7):
        brush.turned(seat * 360 / 7).disc(0, -22, 5.4, PAPER)
    brush.disc(0, 0, 15.5, GOLD)
    brush.disc(0, 0, 13, GREEN)
    brush.text(0, 0, "7", 22, PAPER)


@_emblem("duelist")
def _crossed_swords(brush: Brush) -> None:
    for degrees in (-42, 42):
        sword = brush.turned(degrees, 0, 1)
        sword.shape([(0, -30), (4, -23), (4, 12), (-4, 12), (-4, -23)], PAPER)
        sword.shape([(0, -30), (4, -23), (4, 12), (0, 12)], _STEEL)
        sword.line([(0, 13), (0, 24)], BRONZE, 4)
        sword.line([(-8, 13), (8, 13)], GOLD, 3.8)
        sword.disc(0, 25, 3.4, GOLD)


@_emblem("podium")
def _three_steps(brush: Brush) -> None:
    for x, top, colour in ((-15.5, 4, _STEEL), (15.5, 9, BRONZE), (0, -4, GOLD)):
        brush.box(x - 8, top, x + 8, 20, colour, 1)
    brush.text(0, 7, "1", 18, WOOD)
    brush.shape(star(0, -16, 11), PAPER)


@_emblem("champion")
def _crown(brush: Brush) -> None:
    brush.shape(mirrored([(0, -19), (10, 0), (22, -12), (17, 13), (0, 13)]), GOLD)
    brush.shape([(0, -19), (10, 0), (22, -12), (17, 13), (0, 13)], _DEEP)
    for x, y in ((-22, -13), (0, -20), (22, -13)):
        brush.disc(x, y, 3.8, PAPER)
    brush.box(-19, 12, 19, 20, _PALE, 2)
    brush.suit("D", 0, 2, 7, RED)
    for x in (-11, 0, 11):
        brush.disc(x, 16, 2.1, BLUE)


@_emblem("cup")
def _trophy(brush: Brush) -> None:
    for side in (-1, 1):
        brush.line([(x * side, y) for x, y in curve((14, -16), (28, -19), (26, -2), (9, 2))], _DEEP, 3.2)
    half = [*curve((16, -21), (16, -2), (10, 5), (3, 7)), *curve((3, 7), (2, 13), (5, 16), (10, 17)), (0, 17)]
    brush.shape(mirrored([(0, -21), *half]), GOLD)
    brush.shape([(0, -21), *half], _DEEP)
    brush.box(-18, -23, 18, -19, _PALE, 2)
    brush.box(-13, 17, 13, 23, PAPER, 1.5)
    brush.shape(star(0, -8, 8), PAPER)
