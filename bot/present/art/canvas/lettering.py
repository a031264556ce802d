"""Setting a line of text. It is drawn as coverage: a grey mask through which any colour can be pasted."""

import math
import re
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from bot.present import fonts
from bot.present.art.canvas.marks import Mark, mark_coverage
from bot.present.art.canvas.sprite import Sprite, tint

SMALL_TEXT, TEXT, LARGE_TEXT, SMALL_HEADING, HEADING = 20, 24, 28, 32, 38

_LINE_HEIGHT, _CAPITAL_HEIGHT = 1.5, 0.69
_MARGIN = 1
_LEVELS = bytes(round(round(level * 7 / 255) * 255 / 7) for level in range(256))  # Few levels compress well.
# Latin or Cyrillic capitals, or Japanese, and then an amount.
_ENDS_IN_FIGURES = re.compile(r"([A-ZÀ-ÞĞİŞЁА-Я\u3040-\u9fff ]*)([-+\u2212]?[0-9][0-9,.\u00a0]*)")
_NO_ACCENT_OR_TAIL = re.compile("[A-ZА-ГЕ-ИК-ХЧШЪ-Я ]*")


@lru_cache(maxsize=2_048)
def label(text: str, size: int, ink: int, *, mark: Mark | None = None, room: int | None = None) -> Sprite:
    coverage = line(text, size, mark=mark, room=room)
    # Without its blank rows it reaches into fewer strips. As many go above as below, so that it stays centred.
    _, top, _, bottom = coverage.getbbox() or (0, 0, 0, coverage.height)
    blank = min(top, coverage.height - bottom)
    if blank > 1:
        coverage = coverage.crop((0, blank, coverage.width, coverage.height - blank))
    return tint(coverage, ink)


def condensed(text: str, size: int, ink: int, room: int) -> Sprite:
    """For a narrow place. A long word is made narrower and keeps most of its height, so that it can still be read."""
    coverage = line(text, size, room=room * 3 // 2)
    return tint(coverage.resize((min(coverage.width, room), coverage.height), Image.Resampling.LANCZOS), ink)


def line(text: str, size: int, *, mark: Mark | None = None, room: int | None = None) -> Image.Image:
    """Scaled down if it is wider than `room`."""
    coverage = _with_figures(text, size) or typeset(text, size)
    if mark:
        sign = mark_coverage(mark, round(size * 0.76))
        coverage = coverage.crop((-sign.width - size // 4, 0, coverage.width, coverage.height))
        coverage.paste(sign, (0, (coverage.height - sign.height) // 2))
    if room is not None and coverage.width > room:
        coverage = coverage.resize((room, max(1, coverage.height * room // coverage.width)), Image.Resampling.LANCZOS)
    return coverage


@lru_cache(maxsize=4_096)
def text_width(text: str, size: int) -> int:
    """Of the `line` with no mark."""
    figures = _with_figures(text, size)
    return figures.width if figures else _typeset_width(text, size)


def _typeset_width(text: str, size: int) -> int:
    length = sum(_advance(font, run) for font, run in _runs(text, size))
    return math.ceil(length) + 2 * _MARGIN


def typeset(text: str, size: int) -> Image.Image:
    """Whatever would reach beyond the line's height is cut off."""
    coverage = Image.new("L", (_typeset_width(text, size), round(size * _LINE_HEIGHT)))
    baseline = round((coverage.height + size * _CAPITAL_HEIGHT) / 2)
    draw, left = ImageDraw.Draw(coverage), float(_MARGIN)
    for font, run in _runs(text, size):
        draw.text((left, baseline), run, 255, font, "ls")
        left += _advance(font, run)
    return Image.frombytes("L", coverage.size, coverage.tobytes().translate(_LEVELS))


@lru_cache(maxsize=64)
def _advance(font: ImageFont.FreeTypeFont, run: str) -> float:
    """Shaping is slow, and a new name is measured three times on its way to being drawn."""
    return font.getlength(run)


def _runs(text: str, size: int) -> list[tuple[ImageFont.FreeTypeFont, str]]:
    """Stretches of one typeface. Spaces go with what is before them."""
    runs: list[tuple[fonts.Face, str]] = []
    for character in text:
        face = fonts.face_for(character)
        if runs and face in (None, runs[-1][0]):
            runs[-1] = (runs[-1][0], runs[-1][1] + character)
        else:
            runs.append((face or fonts.Face.FIRA, character))
    return [(fonts.font(face, size, shaped=fonts.CAN_SHAPE), run) for face, run in runs]


def _with_figures(text: str, size: int) -> Image.Image | None:
    """An amount, joined from figures that are each `typeset` once. Setting it whole costs half a picture more."""
    match = _ENDS_IN_FIGURES.fullmatch(text)
    if match is None:
        return None
    # The fewer rows an amount takes, the fewer are compressed when it changes.
    height = size + 2 if _NO_ACCENT_OR_TAIL.fullmatch(match[1]) else round(size * _LINE_HEIGHT)
    columns = b"".join([_columns(part, size, height) for part in (match[1], *match[2]) if part])
    sideways = Image.frombuffer("L", (height, len(columns) // height), columns, "raw", "L", 0, 1)
    return sideways.transpose(Image.Transpose.TRANSPOSE)


@lru_cache(maxsize=512)
def _columns(text: str, size: int, height: int) -> bytes:
    """Column by column, so that joining the bytes sets the parts side by side."""
    coverage = typeset(text, size)
    top = (coverage.height - height) // 2
    trimmed = coverage.crop((_MARGIN, top, coverage.width - _MARGIN, top + height))
    return trimmed.transpose(Image.Transpose.TRANSPOSE).tobytes()
