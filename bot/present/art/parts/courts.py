"""The king, queen and jack, in a card's design units."""

from bot.present.art.canvas.outlines import curve, mirrored
from bot.present.art.canvas.palette import BLUE, GOLD, INK, PAPER, RED, SKIN, WOOD
from bot.present.art.canvas.pen import Pen
from bot.present.art.parts.suits import draw_suit

_X = 66  # The figure's centre line.


def draw_court(pen: Pen, rank: str, suit: str) -> None:
    robe, trim = (RED, BLUE) if suit in "HD" else (BLUE, RED)
    if rank == "Q":
        pen.shape(mirrored(curve((_X, 42), (90, 42), (84, 72), (92, 92), (92, 102), (78, 104), (_X, 102)), _X), WOOD)
    else:
        pen.box((_X - 21, 48, _X + 21, 86 if rank == "K" else 80), 9, INK if rank == "K" else GOLD)
    pen.shape(mirrored([*curve((_X, 92), (86, 92), (97, 100), (97, 122)), (97, 136), (_X, 136)], _X), robe)
    pen.shape(mirrored([(_X + 15, 93), (_X + 21, 95), (_X, 116)], _X), GOLD)
    pen.shape(mirrored([(_X + 7, 80), (_X + 7, 92), (_X + 12, 93), (_X, 107)], _X), SKIN if rank == "Q" else PAPER)
    draw_suit(pen, suit, _X, 125, 7.5, PAPER)
    pen.oval((_X - 15, 48, _X + 15, 88), SKIN)
    for side in (-1, 1):
        pen.disc(_X + 6.5 * side, 67, 1.9, INK)
        pen.line([(_X + 3.5 * side, 62), (_X + 10 * side, 61.5)], WOOD, 1.2)

    if rank == "K":
        beard = curve((_X, 74), (72, 72), (77, 78), (81, 68), (84, 88), (74, 98), (_X, 104))
        pen.shape(mirrored(beard, _X), INK)
        pen.oval((_X - 4.5, 79, _X + 4.5, 82.5), SKIN)
        _crown(pen, trim, ((-23, 28), (-11, 43), (0, 22), (11, 43), (23, 28)))
    elif rank == "Q":
        pen.shape(mirrored(curve((_X, 77.5), (68, 75.5), (69, 77), (71.5, 78), (69, 82), (67, 82), (_X, 82)), _X), RED)
        _crown(pen, trim, ((-21, 40), (-14, 47), (-11, 34), (-5, 45), (0, 28), (5, 45), (11, 34), (14, 47), (21, 40)))
    else:
        pen.line(curve((_X - 5, 78), (_X - 2, 81), (_X + 2, 81), (_X + 5, 78)), RED, 1.6)
        pen.shape(curve((72, 46), (70, 28), (82, 20), (96, 18), (94, 32), (86, 42), (72, 46)), trim)
        pen.shape(curve((45, 56), (36, 38), (72, 28), (88, 48), (90, 52), (88, 54), (87, 56)), robe)
        pen.box((_X - 21, 51, _X + 21, 57), 2, trim)
        pen.disc(78, 53, 4, GOLD)


def _crown(pen: Pen, band: tuple[int, int, int], rim: tuple[tuple[int, int], ...]) -> None:
    """`rim` alternates between points and dips."""
    pen.shape([(_X - 18, 56), *((_X + across, y) for across, y in rim), (_X + 18, 56)], GOLD)
    for across, y in rim[::2]:
        pen.disc(_X + across, y, 2.8, band)
    pen.box((_X - 19, 51, _X + 19, 57), 2, band)
    for across in (-11, 0, 11):
        pen.disc(_X + across, 54, 1.6, GOLD)
