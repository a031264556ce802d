"""The one palette, made of ramps that each run from dark to light.

Pictures hold palette indexes. Between two indexes of one ramp, a blend of the numbers is a blend of the colours,
so shadows, gradients and smooth letters need no RGB.
"""

from dataclasses import dataclass
from itertools import pairwise

from PIL import Image

Colour = tuple[int, int, int]

PAPER: Colour = (252, 248, 240)
INK: Colour = (24, 24, 32)
RED: Colour = (204, 28, 48)
GOLD: Colour = (244, 200, 92)
BRONZE: Colour = (188, 132, 44)
WOOD: Colour = (96, 48, 28)
BLUE: Colour = (36, 68, 152)
GREEN: Colour = (24, 152, 88)
PURPLE: Colour = (116, 56, 168)
SKIN: Colour = (248, 212, 176)
SHADED_FELT: Colour = (12, 60, 44)
_CREAM: Colour = (255, 250, 228)


def blend(ground: Colour, ink: Colour, share: float) -> Colour:
    red, green, blue = (round(low + (high - low) * share) for low, high in zip(ground, ink, strict=True))
    return red, green, blue


@dataclass(frozen=True, slots=True)
class Ramp:
    darkest: int
    lightest: int

    def at(self, share: float) -> int:
        return round(self.darkest + (self.lightest - self.darkest) * share)


_colours: list[Colour] = []


def _add_ramp(stops: dict[int, Colour]) -> Ramp:
    """`stops` gives the colour at some steps, from step 0 to the last."""
    darkest = len(_colours)
    _colours.append(stops[0])
    for start, end in pairwise(stops):
        steps = end - start
        _colours.extend(blend(stops[start], stops[end], step / steps) for step in range(1, steps + 1))
    return Ramp(darkest, len(_colours) - 1)


FELTS = _add_ramp({0: (2, 18, 18), 52: (24, 134, 90), 70: (236, 204, 108), 80: _CREAM})
GOLDS = _add_ramp({0: (20, 10, 8), 14: WOOD, 22: BRONZE, 30: GOLD, 40: _CREAM})
REDS = _add_ramp({0: (32, 4, 12), 14: RED, 24: PAPER})
GREYS = _add_ramp({0: (8, 10, 14), 2: INK, 22: PAPER})
BLUES = _add_ramp({0: (8, 12, 32), 8: BLUE, 17: PAPER})
GREENS = _add_ramp({0: (4, 32, 22), 6: GREEN, 23: (148, 240, 184), 27: PAPER})
_add_ramp({0: (24, 8, 40), 5: PURPLE, 10: PAPER})

# Colours of different ramps that meet on cards and chips.
_MEETINGS = ((SKIN, INK), (SKIN, RED), (SKIN, WOOD), (GOLD, RED), (GOLD, BLUE), (GOLD, INK), (RED, BLUE))
_colours.extend(blend(first, second, step / 5) for first, second in _MEETINGS for step in range(1, 5))
_colours.append(SKIN)

PALETTE = bytes(channel for colour in _colours for channel in colour)

_REFERENCE = Image.new("P", (1, 1))
_REFERENCE.putpalette(PALETTE)


def indexed(picture: Image.Image) -> Image.Image:
    """An RGB picture as palette indexes. They are held in mode L, so that pasting never converts them."""
    nearest = picture.quantize(palette=_REFERENCE, dither=Image.Dither.NONE)
    return Image.frombytes("L", picture.size, nearest.tobytes())
