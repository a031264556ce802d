"""The designs on the back of a card, in a card's design units."""

import math

from bot.present.art.canvas.outlines import star
from bot.present.art.canvas.palette import BLUE, BRONZE, GOLD, GREEN, INK, PAPER, RED, Colour, blend
from bot.present.art.canvas.pen import Pen
from bot.present.art.parts.suits import draw_suit
from bot.service.table_style import CardBack

_X, _Y = 52, 71
_GROUND, _FRAME = (6, 6, 98, 136), (9, 9, 95, 133)


def draw_back(pen: Pen, back: CardBack) -> None:
    """Draw a back's design on a blank card."""
    {CardBack.RUBY: _ruby, CardBack.SAPPHIRE: _sapphire, CardBack.EMERALD: _emerald, CardBack.ONYX: _onyx}[back](pen)


def _ruby(pen: Pen) -> None:
    """Diamonds about a spade."""
    dark = blend(RED, INK, 0.36)
    pen.box(_GROUND, 5, dark)
    for row in range(9):
        for column in range(6 - row % 2):
            draw_suit(pen, "D", 17 + 14 * column + 7 * (row % 2), 19 + 13 * row, 7, RED)
    pen.box(_FRAME, 3, None, GOLD, 1)
    pen.disc(_X, _Y, 24, dark, GOLD, 2)
    draw_suit(pen, "S", _X, 70, 14, GOLD)


def _sapphire(pen: Pen) -> None:
    """A night sky about a crescent moon."""
    dark = blend(BLUE, (8, 12, 32), 0.5)
    pen.box(_GROUND, 5, BLUE)
    for row in range(7):
        for column in range(4 - row % 2):
            x, y = 20.5 + 21 * column + 10.5 * (row % 2), 20 + 17 * row
            if math.hypot(x - _X, y - _Y) > 30:
                pen.shape(star(x, y, 5 if row % 2 else 7, points=4, waist=0.3), GOLD if row % 2 else PAPER)
    pen.box(_FRAME, 3, None, GOLD, 1)
    pen.disc(_X, _Y, 24, dark, GOLD, 2)
    pen.disc(_X - 1, _Y, 16, GOLD)
    pen.disc(_X + 6, _Y - 4, 13, dark)
    pen.shape(star(_X + 7, _Y - 4, 7), PAPER)


def _emerald(pen: Pen) -> None:
    """Nested lozenges about a club."""
    dark: Colour = (10, 72, 44)
    pen.box(_GROUND, 5, dark)
    for step in range(6):
        across, down = 41 - 4.5 * step, 60 - 6.5 * step
        lozenge = [(_X, _Y - down), (_X + across, _Y), (_X, _Y + down), (_X - across, _Y)]
        pen.shape(lozenge, (GOLD, GREEN, dark, GREEN, dark, GREEN)[step])
    for x in (21, 83):
        for y in (23, 119):
            draw_suit(pen, "C", x, y, 7.5, GOLD)
    pen.box(_FRAME, 3, None, GOLD, 1)
    pen.disc(_X, _Y, 20, dark, GOLD, 2)
    draw_suit(pen, "C", _X, 70, 12, GOLD)


def _onyx(pen: Pen) -> None:
    """Golden rays about a star."""
    pen.box(_GROUND, 5, INK)
    for ray in range(32):
        across, down = math.cos(ray * math.pi / 16), math.sin(ray * math.pi / 16)
        reach = min(38 / max(abs(across), 1e-9), 57 / max(abs(down), 1e-9)) * (0.82 if ray % 2 else 1)
        pen.line([(_X, _Y), (_X + across * reach, _Y + down * reach)], BRONZE if ray % 2 else GOLD, 1.3)
    pen.box(_FRAME, 3, None, GOLD, 2)
    pen.disc(_X, _Y, 22, INK, GOLD, 2)
    pen.shape(star(_X, _Y, 17, points=8, waist=0.45), GOLD)
    pen.disc(_X, _Y, 4, INK)
