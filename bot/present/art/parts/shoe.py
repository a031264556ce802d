"""A lasting shoe, seen from the side, with as many cards in it as are left."""

from functools import lru_cache
from typing import NamedTuple

from bot.present.art.canvas.lettering import SMALL_TEXT, TEXT, label
from bot.present.art.canvas.palette import BRONZE, GOLD, INK, PAPER, RED, WOOD, Colour, blend
from bot.present.art.canvas.pen import Pen
from bot.present.art.canvas.scene import Scene
from bot.present.art.canvas.sprite import Sprite
from bot.present.art.parts.plaques import BLACK, GILT, Finish, plate
from bot.present.language import Language


class ShoeLevel(NamedTuple):
    """How many cards a shoe has left.

    `cut` is how many are left when a shuffle is due. `shuffled` is true of the round just after one.
    """

    left: int
    size: int
    cut: int
    shuffled: bool


_WIDTH, _HEIGHT = 144, 56  # In design units.
_MOUTH, _LENGTH = 12, 104  # Where the cards start, and how far a full shoe's reach.
_FLOOR, _CARD_TOP = 44, 10
_LEAN = 0.32
_MIDDLE_Y, _SHUFFLED_Y, _NUMBER_Y = 32, 45, 73
_PLATE_WIDTH, _PLATE_HEIGHT = 128, 28


def put_shoe(scene: Scene, shoe: ShoeLevel, x: int, language: Language) -> None:
    """Put a shoe into the scene, with how many cards it has left.

    At the top of the picture. The number is on a plate, so that it is not read with words on the felt below.
    """
    scene.put(shoe_sprite(shoe.left / shoe.size, (shoe.left - shoe.cut) / shoe.size), x, _MIDDLE_Y)
    words = language.plural("{count} LEFT", "{count} LEFT", shoe.left)
    scene.put(plate(_PLATE_WIDTH, _PLATE_HEIGHT, 8, BLACK), x, _NUMBER_Y)
    scene.put(_on_plate(words, BLACK), x, _NUMBER_Y)
    if shoe.shuffled:
        scene.put(plate(_PLATE_WIDTH, _PLATE_HEIGHT, 8, GILT), x, _SHUFFLED_Y)
        scene.put(_on_plate(language.say("SHUFFLED"), GILT), x, _SHUFFLED_Y)


def _on_plate(words: str, finish: Finish) -> Sprite:
    # Other letters can reach higher or lower than English capitals, and must stay on the plate.
    size = TEXT if words.isascii() and words.isupper() else SMALL_TEXT
    return label(words, size, finish.ink_index, room=_PLATE_WIDTH - 12)


def shoe_sprite(filled: float, before_cut: float | None = None, zoom: float = 1) -> Sprite:
    """Both are shares of a full shoe. A cut card that has been reached stands at the mouth."""
    cards = max(2, _length(filled)) if filled > 0 else 0
    return _shoe(cards, None if before_cut is None else _length(before_cut), zoom)


def _length(share: float) -> int:
    # Lengths go in steps, so that few shoes are ever drawn.
    return 2 * round(min(max(share, 0), 1) * _LENGTH / 2)


@lru_cache(maxsize=256)
def _shoe(cards: int, cut: int | None, zoom: float) -> Sprite:
    pen = Pen(_WIDTH, _HEIGHT, zoom)
    pen.shape([(5, _FLOOR), (14, 16), (141, 16), (141, _FLOOR)], blend(INK, WOOD, 0.25))
    pen.line([(15, 16), (140, 16)], BRONZE, 1.5)
    pen.box((135, 13, 143, _FLOOR + 4), 3, WOOD, BRONZE)

    # The brass wedge that pushes the cards towards the mouth.
    pen.shape([_leaning(cards, _FLOOR), _leaning(cards, 22), (_MOUTH + cards + 18, _FLOOR)], BRONZE)
    if cards:
        _slab(pen, 0, cards, _CARD_TOP, PAPER)
    spacing = 4 if zoom < 2 else 2  # As fine as the pixels allow.
    for edge in range(spacing, cards, spacing):
        pen.line([_leaning(edge, _FLOOR), _leaning(edge, _CARD_TOP)], blend(INK, PAPER, 0.6), 0.7 / zoom)
    _slab(pen, -7, 0, 13, WOOD)
    pen.line([_leaning(-7, _FLOOR), _leaning(-7, 13), _leaning(0, 13)], BRONZE)
    if cut is not None:  # It stands taller, so that it is a shape as well as a colour.
        _slab(pen, cut - 4, cut + 4, 0, PAPER)
        _slab(pen, cut - 3, cut + 3, 1, RED)

    pen.box((0, _FLOOR - 2, _WIDTH, _HEIGHT), 4, blend(WOOD, INK, 0.45))
    pen.box((1, _FLOOR - 2, _WIDTH - 1, _HEIGHT - 3), 3, WOOD)
    pen.box((0, _FLOOR - 3, _WIDTH, _FLOOR), 1.5, GOLD)
    return pen.sprite()


def _slab(pen: Pen, start: float, end: float, top: float, colour: Colour) -> None:
    pen.shape([_leaning(start, _FLOOR), _leaning(start, top), _leaning(end, top), _leaning(end, _FLOOR)], colour)


def _leaning(along: float, y: float) -> tuple[float, float]:
    return _MOUTH + along + (_FLOOR - y) * _LEAN, y
