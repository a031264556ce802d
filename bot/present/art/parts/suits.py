"""The four suits."""

from bot.present.art.canvas.outlines import curve, mirrored
from bot.present.art.canvas.palette import INK, RED, Colour
from bot.present.art.canvas.pen import Pen

# Outlines within a square from -1 to 1.
_STEM = mirrored(curve((0.06, 0.1), (0.08, 0.6), (0.2, 0.86), (0.42, 1)))
_OUTLINES = {
    "H": [mirrored(curve((0, -0.48), (0.16, -1.1), (0.96, -1.04), (0.96, -0.34), (0.96, 0.16), (0.3, 0.5), (0, 1)))],
    "D": [mirrored(curve((0, -1), (0.22, -0.62), (0.5, -0.28), (0.8, 0), (0.5, 0.28), (0.22, 0.62), (0, 1)))],
    "S": [
        mirrored(curve((0, -1), (0.3, -0.54), (0.92, -0.26), (0.92, 0.22), (0.92, 0.76), (0.2, 0.82), (0, 0.3))),
        _STEM,
    ],
    "C": [[(0, -0.4), (0.4, 0.2), (-0.4, 0.2)], _STEM],
}
_CLUB_LEAVES = ((0, -0.54), (-0.5, 0.2), (0.5, 0.2))


def suit_colour(suit: str) -> Colour:
    return RED if suit in "HD" else INK


def draw_suit(pen: Pen, suit: str, x: float, y: float, radius: float, colour: Colour | None = None) -> None:
    colour = colour or suit_colour(suit)
    for outline in _OUTLINES[suit]:
        pen.shape([(x + across * radius, y + down * radius) for across, down in outline], colour)
    for across, down in _CLUB_LEAVES if suit == "C" else ():
        pen.disc(x + across * radius, y + down * radius, 0.45 * radius, colour)
