"""A player's card, and the sheets that show badges."""

import math
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.core import Card
from bot.present.art.canvas.lettering import HEADING, LARGE_TEXT, SMALL_HEADING, SMALL_TEXT, TEXT, label
from bot.present.art.canvas.palette import FELTS
from bot.present.art.canvas.scene import Area, Scene
from bot.present.art.canvas.sprite import OVERSIZE, Sprite, background
from bot.present.art.parts import felt
from bot.present.art.parts.cards import MEDIUM, back_sprite, card_sprite
from bot.present.art.parts.chips import put_chips
from bot.present.art.parts.medallions import emblem_sprite, medallion
from bot.present.art.parts.plaques import GILT, plate
from bot.present.art.trophies import engraved_name
from bot.present.language import Language
from bot.service.table_style import TableStyle

WIDTH, HEIGHT = 640, 480
_NAME = Area(176, 32, 436, 58)
_FIGURES = Area(28, 164, 584, 84)
_SHELF = Area(28, 256, 584, 200)
_EMBLEM_SIDE = 46
_LEAST_ON_SHELF = 5
_MARGIN = 24


class Figure(NamedTuple):
    """A number on the card, and the word under it. `share` is its part of the row's width, and `emblem` a badge's."""

    value: str
    caption: str
    share: float
    emblem: str = ""


class CardFace(NamedTuple):
    """What a card says. `name` is raw, and the rest is already worded.

    `badges` are those earned. `next_badges` stand in, unlit, while there are few.
    """

    name: str
    chips: str
    chips_tenths: int
    figures: Sequence[Figure]
    shelf_heading: str
    badges: Sequence[str]
    next_badges: Sequence[str]
    style: TableStyle


def profile_scene(face: CardFace, language: Language) -> Scene:
    """The card, on the player's own felt and with their own card back."""
    scene = Scene(_framed_felt(HEIGHT, lamp=(100, 88)))
    scene.felt = face.style.felt
    scene.put(card_sprite(Card.parse("AS"), MEDIUM, 12), 76, 90)
    scene.put(back_sprite(face.style.card_back, MEDIUM, -10), 116, 92)
    scene.put(plate(_NAME.width, _NAME.height, 10, GILT), _NAME.centre, _NAME.middle)
    name = engraved_name(face.name, GILT, _NAME.width - 32, language, (HEADING, SMALL_HEADING, LARGE_TEXT))
    scene.put(name, _NAME.centre, _NAME.middle)
    chips = label(
        face.chips, HEADING if face.chips.isascii() else SMALL_HEADING, felt.CREAM_PRINT, room=_NAME.width - 90
    )
    stack = 76 if face.chips_tenths else 0
    left = _NAME.centre - (chips.width + stack) // 2
    put_chips(scene, face.chips_tenths, (left + 30, 134), language, width=36, rise=14, stacks=2)
    scene.print_on_felt(chips, left + stack, 127, 0)
    _put_figures(scene, face.figures)
    _put_shelf(scene, face)
    return scene


def badge_sheet(badges: Sequence[str], earned: Collection[str], style: TableStyle, titles: Sequence[str] = ()) -> Scene:
    """Badges in rows of six, or with their `titles` in rows of three. Those not `earned` are unlit."""
    columns, side, row_height = (3, 124, 170) if titles else (6, 92, 100)
    column_width = (WIDTH - 2 * _MARGIN) // columns
    height = 2 * _MARGIN + row_height * math.ceil(len(badges) / columns)
    scene = Scene(_framed_felt(height, lamp=(WIDTH // 2, height // 2)))
    scene.felt = style.felt
    for number, badge in enumerate(badges):
        row, column = divmod(number, columns)
        x, y = _MARGIN + column_width * column + column_width // 2, _MARGIN + 4 + row_height * row + side // 2
        scene.put(medallion(badge, side, earned=badge in earned), x, y)
        if titles:
            ink = felt.CREAM_PRINT if badge in earned else felt.GOLD_PRINT
            scene.print_on_felt(label(titles[number], TEXT, ink, room=column_width - 10), x, y + side // 2 + 20)
    return scene


def _put_figures(scene: Scene, figures: Sequence[Figure]) -> None:
    left, gap, y = _FIGURES.left, 8, _FIGURES.top + 31
    for value, caption, share, emblem in figures:
        tray = _FIGURES._replace(left=left, width=round((_FIGURES.width + gap) * share) - gap)
        felt.print_tray(scene, tray)
        beside = _EMBLEM_SIDE if emblem else 0
        figure = label(value, HEADING, felt.CREAM_PRINT, room=tray.width - beside - 14)
        start = tray.centre - (beside + figure.width) // 2
        if emblem:
            scene.put(emblem_sprite(emblem, _EMBLEM_SIDE), start - 4, y, 0)
        scene.print_on_felt(figure, start + beside, y, 0)
        scene.print_on_felt(label(caption, SMALL_TEXT, felt.GOLD_PRINT, room=tray.width - 12), tray.centre, y + 36)
        left = tray.right + gap


def _put_shelf(scene: Scene, face: CardFace) -> None:
    """The fewer there are, the larger."""
    felt.print_tray(scene, _SHELF)
    heading = label(face.shelf_heading, TEXT, felt.GOLD_PRINT, room=_SHELF.width - 40)
    scene.print_on_felt(heading, _SHELF.centre, _SHELF.top + 21)
    shown = [*face.badges, *face.next_badges][: max(len(face.badges), _LEAST_ON_SHELF)]
    rows = 1 if len(shown) <= 7 else 2 if len(shown) <= 16 else 3
    in_row = math.ceil(len(shown) / rows)
    step = min((_SHELF.width - 24) // in_row, 112 if rows == 1 else 92)
    side = min(step - 4, (_SHELF.height - 50) // rows)
    for row in range(rows):
        badges = shown[row * in_row : (row + 1) * in_row]
        y = _SHELF.middle + 14 + round((side + 2) * (row - (rows - 1) / 2))
        for column, badge in enumerate(badges):
            x = _SHELF.centre + round(step * (column - (len(badges) - 1) / 2))
            scene.put(medallion(badge, side, earned=badge in face.badges), x, y)


@lru_cache(maxsize=4)
def _framed_felt(height: int, lamp: tuple[int, int]) -> Sprite:
    """Felt with faint rays from a lamp, inside a printed double border."""
    (x, y), reach = lamp, 760
    gradient = Image.radial_gradient("L").resize((2 * reach, 2 * reach), Image.Resampling.BILINEAR)
    distance = gradient.crop((reach - x, reach - y, reach - x + WIDTH, reach - y + height))
    image = distance.point(lambda far: FELTS.at(max(0.26, 0.6 - far / 420)))
    rays = Image.new("L", (2 * WIDTH, 2 * height))
    around = (2 * (x - reach), 2 * (y - reach), 2 * (x + reach), 2 * (y + reach))
    for start in range(0, 360, 15):
        ImageDraw.Draw(rays).pieslice(around, start, start + 7.5, 255)
    image.paste(image.point(lambda shade: shade + 3), mask=rays.reduce(2))
    border = Image.new("L", (WIDTH * OVERSIZE, height * OVERSIZE))
    for inset, width, level in ((7, 3, 255), (14, 1, 190)):
        box = (inset * OVERSIZE, inset * OVERSIZE, border.width - inset * OVERSIZE, border.height - inset * OVERSIZE)
        ImageDraw.Draw(border).rounded_rectangle(box, (26 - inset) * OVERSIZE, None, level, width * OVERSIZE)
    image.paste(felt.GOLD_PRINT, mask=border.reduce(OVERSIZE))
    return background(image)
