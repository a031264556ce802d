"""The one palette, made of ramps that each run from dark to light.

Pictures hold palette indexes. Between two indexes of one ramp, a blend of the numbers is a blend of the colours,
so shadows, gradients and smooth letters need no RGB.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from PIL import Image

from bot.service.table_style import Felt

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
    """A run of palette indexes, from the darkest shade of a colour to the lightest."""

    darkest: int
    lightest: int

    def at(self, share: float) -> int:
        return round(self.darkest + (self.lightest - self.darkest) * share)


_colours: list[Colour] = []


def _shades(stops: dict[int, Colour]) -> list[Colour]:
    """`stops` gives the colour at some steps, from step 0 to the last."""
    shades = [stops[0]]
    for start, end in pairwise(stops):
        steps = end - start
        shades += (blend(stops[start], stops[end], step / steps) for step in range(1, steps + 1))
    return shades


def _add_ramp(stops: dict[int, Colour]) -> Ramp:
    darkest = len(_colours)
    _colours.extend(_shades(stops))
    return Ramp(darkest, len(_colours) - 1)


_PRINT: dict[int, Colour] = {70: (236, 204, 108), 80: _CREAM}
# Another felt is another first ramp over the same pixels, so it costs neither time nor bytes.
_FELT_STOPS: dict[Felt, dict[int, Colour]] = {
    Felt.GREEN: {0: (2, 18, 18), 52: (24, 134, 90)},
    Felt.OCEAN: {0: (2, 12, 28), 52: (22, 110, 170), 61: (112, 178, 184)},
    Felt.WINE: {0: (20, 4, 12), 52: (138, 30, 62), 61: (204, 104, 72)},
    Felt.VIOLET: {0: (12, 6, 28), 52: (98, 58, 164), 61: (184, 116, 156)},
}
_CHANGES_WITH_FELT = range(24, 70)  # The darker shades serve as edges on any felt.

FELTS = _add_ramp(_FELT_STOPS[Felt.GREEN] | _PRINT)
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


def _as_bytes(colours: Iterable[Colour]) -> bytes:
    return bytes(channel for colour in colours for channel in colour)


PALETTES = {
    felt: _as_bytes([*_shades(stops | _PRINT), *_colours[FELTS.lightest + 1 :]]) for felt, stops in _FELT_STOPS.items()
}

# An object must keep its colours on every felt, so none of them may be matched to the felt's.
_NEVER_MATCHED: Colour = (255, 0, 255)
_REFERENCE = Image.new("P", (1, 1))
_REFERENCE.putpalette(
    _as_bytes(_NEVER_MATCHED if index in _CHANGES_WITH_FELT else colour for index, colour in enumerate(_colours))
)


def indexed(picture: Image.Image) -> Image.Image:
    """An RGB picture as palette indexes. They are held in mode L, so that pasting never converts them."""
    nearest = picture.quantize(palette=_REFERENCE, dither=Image.Dither.NONE)
    return Image.frombytes("L", picture.size, nearest.tobytes())
