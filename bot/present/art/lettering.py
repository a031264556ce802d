"""Words and badges, set from letters that are each drawn once."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.present.art.palette import Colour, tinted
from bot.present.art.pen import OVERSIZE, Sprite, font

# Marks that carry a result or the turn without colour. They are drawn here, since the font has none.
UP, DOWN, POINTER = "▲", "▼", "▶"
_MARKS = {
    UP: ((0.5, 0), (1, 1), (0, 1)),
    DOWN: ((0, 0), (1, 0), (0.5, 1)),
    POINTER: ((0.1, 0), (1, 0.5), (0.1, 1)),
}


def can_draw(text: str) -> bool:
    return bool(text.strip()) and text.isascii() and text.isprintable()


def text_width(text: str, size: int) -> int:
    return sum(_letter(each, size)[1] for each in text) + 4


def fitted(text: str, size: int, room: int) -> str:
    """The text, cut short with dots if it is wider than `room`."""
    if text_width(text, size) <= room:
        return text
    while text and text_width(text + "...", size) > room:
        text = text[:-1].rstrip()
    return text + "..."


@lru_cache(maxsize=2_048)
def label(text: str, size: int, ink: Colour, ground: Colour) -> Sprite:
    coverage = Image.new("L", (text_width(text, size), round(size * 1.2)))
    left = 0
    for each in text:
        letter, advance = _letter(each, size)
        coverage.paste(255, (left, 0), letter)
        left += advance
    return Sprite(tinted(coverage, ink, ground))


@lru_cache(maxsize=512)
def badge(text: str, size: int, ink: Colour, fill: Colour, ground: Colour) -> Sprite:
    words = label(text, size, ink, fill)
    height = round(size * 1.45)
    image = plate(words.width + 2 * round(size * 0.42), height, height // 2, fill, ground).image.copy()
    image.paste(words.image, ((image.width - words.width) // 2, (height - words.height) // 2))
    return Sprite(image)


@lru_cache(maxsize=128)
def plate(width: int, height: int, radius: int, fill: Colour, ground: Colour) -> Sprite:
    """A rounded rectangle."""
    coverage, disc = Image.new("L", (width, height), 255), _disc(radius)
    for right, bottom in ((0, 0), (1, 0), (0, 1), (1, 1)):
        corner = disc.crop((right * radius, bottom * radius, (right + 1) * radius, (bottom + 1) * radius))
        coverage.paste(corner, (right * (width - radius), bottom * (height - radius)))
    return Sprite(tinted(coverage, fill, ground))


@lru_cache(maxsize=32)
def _disc(radius: int) -> Image.Image:
    side = 2 * radius * OVERSIZE
    large = Image.new("L", (side, side))
    ImageDraw.Draw(large).ellipse((0, 0, side - 1, side - 1), 255)
    return large.reduce(OVERSIZE)


@lru_cache(maxsize=1_024)
def _letter(letter: str, size: int) -> tuple[Image.Image, int]:
    """A letter's coverage, and how far it moves the line on."""
    em, margin = size * OVERSIZE, 2 * OVERSIZE
    advance = round((0.7 * em if letter in _MARKS else font(em).getlength(letter)) / OVERSIZE + size * 0.035)
    large = Image.new("L", ((advance + 4) * OVERSIZE, round(size * 1.2) * OVERSIZE))
    draw = ImageDraw.Draw(large)
    if letter in _MARKS:
        draw.polygon([(margin + x * 0.68 * em, (0.28 + y * 0.64) * em) for x, y in _MARKS[letter]], 255)
    else:
        draw.text((margin, 0.95 * em), letter, 255, font(em), "ls", stroke_width=em * 0.022)
    return large.reduce(OVERSIZE), advance
