"""The one palette: our colours, and the blends between those that meet, which make the smooth edges."""

from functools import lru_cache

from PIL import Image

Colour = tuple[int, int, int]

FELT: Colour = (20, 108, 76)
PANEL: Colour = (12, 80, 56)
NIGHT: Colour = (12, 36, 32)
LINE: Colour = (84, 156, 112)
WOOD: Colour = (60, 36, 28)
PAPER: Colour = (252, 248, 240)
INK: Colour = (28, 28, 40)
RED: Colour = (200, 28, 48)
GOLD: Colour = (244, 200, 92)
NAVY: Colour = (36, 64, 140)
SKIN: Colour = (248, 212, 176)
MINT: Colour = (140, 236, 176)
WINE: Colour = (140, 24, 44)

_STEPS = 7
_MEETINGS = (
    *((PAPER, other) for other in (FELT, PANEL, NIGHT, INK, RED, GOLD, NAVY, WOOD, WINE)),
    *((GOLD, other) for other in (FELT, PANEL, NIGHT, INK, RED, NAVY, WOOD)),
    *((NIGHT, other) for other in (FELT, PANEL, MINT, RED, NAVY)),
    *((FELT, other) for other in (PANEL, LINE, MINT, WINE)),
    *((PANEL, other) for other in (LINE, MINT, WINE)),
    *((SKIN, other) for other in (INK, RED, NAVY, GOLD, WOOD)),
)


def _blend(ground: Colour, ink: Colour, share: float) -> Colour:
    red, green, blue = (round(low + (high - low) * share) for low, high in zip(ground, ink, strict=True))
    return red, green, blue


_COLOURS = list(dict.fromkeys(_blend(a, b, step / _STEPS) for a, b in _MEETINGS for step in range(_STEPS + 1)))
PALETTE = bytes(channel for colour in _COLOURS for channel in colour)


def indexed(picture: Image.Image) -> Image.Image:
    """An RGB picture as palette indexes. They are held in mode L, so that pasting never converts them."""
    reference = Image.new("P", (1, 1))
    reference.putpalette(PALETTE)
    return Image.frombytes("L", picture.size, picture.quantize(palette=reference, dither=Image.Dither.NONE).tobytes())


def tinted(coverage: Image.Image, ink: Colour, ground: Colour) -> Image.Image:
    """A greyscale shape as `ink` on `ground`, in palette indexes."""
    return Image.frombytes("L", coverage.size, coverage.tobytes().translate(_ramp(ink, ground)))


@lru_cache(maxsize=128)
def _ramp(ink: Colour, ground: Colour) -> bytes:
    def nearest(colour: Colour) -> int:
        return _COLOURS.index(
            min(_COLOURS, key=lambda each: sum((a - b) ** 2 for a, b in zip(each, colour, strict=True)))
        )

    steps = [nearest(_blend(ground, ink, step / _STEPS)) for step in range(_STEPS + 1)]
    return bytes(steps[round(level * _STEPS / 255)] for level in range(256))
