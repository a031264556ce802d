"""Card faces and the card back."""

from functools import lru_cache
from typing import NamedTuple

from bot.core import Card
from bot.present.art.canvas.palette import BLUE, BRONZE, GOLD, INK, PAPER, Colour, blend
from bot.present.art.canvas.pen import Pen
from bot.present.art.canvas.sprite import Sprite
from bot.present.art.parts.card_backs import draw_back
from bot.present.art.parts.courts import draw_court
from bot.present.art.parts.suits import draw_suit, suit_colour
from bot.service.table_style import CardBack


class CardSize(NamedTuple):
    """A size of card, in pixels.

    `corner` is how much of a card must show from under the next one. With `index_only` that is all it has.
    """

    width: int
    height: int
    corner: int
    index_only: bool = False


LARGE = CardSize(104, 144, 40)
MEDIUM = CardSize(78, 108, 30)
COMPACT = CardSize(61, 84, 35, index_only=True)
SMALL = CardSize(44, 61, 26, index_only=True)
TINY = CardSize(35, 48, 21, index_only=True)
SIZES = (LARGE, MEDIUM, COMPACT, SMALL, TINY)

_WIDTH, _HEIGHT = 104, 144  # In design units.
_RING = 5


@lru_cache(maxsize=384)
def card_sprite(card: Card | None, size: CardSize, tilt: int = 0) -> Sprite:
    """A card's face, or for None the usual back."""
    if card is None:
        return back_sprite(CardBack.RUBY, size, tilt)
    pen = _blank(size)
    if size.index_only:
        _index(pen, card, 33, 1.65)
    else:
        _index(pen, card, 21, 1)
        _face(pen, card)
    return _finished(pen, size, tilt)


@lru_cache(maxsize=32)
def back_sprite(back: CardBack, size: CardSize, tilt: int = 0) -> Sprite:
    """A card that lies face down."""
    pen = _blank(size)
    draw_back(pen, back)
    return _finished(pen, size, tilt)


def _finished(pen: Pen, size: CardSize, tilt: int) -> Sprite:
    if tilt:
        pen.turn(tilt)
        return pen.sprite()
    return pen.sprite(_shared_shadow(size))


@lru_cache(maxsize=32)
def more_cards_sprite(text: str, size: CardSize) -> Sprite:
    """Stands for the cards of a hand that there is no room for."""
    pen = _blank(size)
    pen.box((5, 5, 99, 137), 7, BLUE)
    pen.text(33, 72, text, 56, PAPER, room=52)
    return pen.sprite(_shared_shadow(size))


@lru_cache(maxsize=8)
def newest_ring(size: CardSize) -> Sprite:
    """Goes under the newest card."""
    ring = _RING if size.width > SMALL.width else 3
    width, height = size.width + 2 * ring, size.height + 2 * ring
    pen = Pen(width, height)
    pen.box((0, 0, width, height), ring + size.width / 11, GOLD)
    return pen.sprite()


@lru_cache(maxsize=8)
def newest_spark(size: CardSize) -> Sprite:
    """Goes on the newest card's corner, so that the mark is a shape as well as a colour."""
    pen = Pen(30, 30, max(0.6, size.width / _WIDTH))
    pen.disc(15, 15, 15, INK)
    pen.disc(15, 15, 13.8, GOLD)
    pen.shape([(15, 3.5), (18, 12), (26.5, 15), (18, 18), (15, 26.5), (12, 18), (3.5, 15), (12, 12)], INK)
    return pen.sprite()


@lru_cache(maxsize=8)
def _shared_shadow(size: CardSize) -> Sprite | None:
    # With one shadow for all cards, the strips that only a shadow reaches are the same from hand to hand.
    return _blank(size).sprite().shadow


def _blank(size: CardSize) -> Pen:
    pen = Pen(_WIDTH, _HEIGHT, size.width / _WIDTH)
    pixel = _WIDTH / size.width
    pen.box((0, 0, _WIDTH, _HEIGHT), 10, blend(INK, PAPER, 0.3))
    pen.box((pixel, pixel, _WIDTH - pixel, _HEIGHT - pixel), 9, blend(INK, PAPER, 0.75))
    pen.box((pixel, pixel, _WIDTH - pixel, _HEIGHT - 3 * pixel), 9, PAPER)
    return pen


def _index(pen: Pen, card: Card, x: float, scale: float) -> None:
    colour = suit_colour(card.suit) if card.suit else BLUE
    pen.text(x, 8 + 16 * scale, card.rank, 39 * scale, colour, room=33 * scale)
    if card.suit:
        draw_suit(pen, card.suit, x, 8 + 49 * scale, 13 * scale)


def _face(pen: Pen, card: Card) -> None:
    if not card.suit:
        _medallion(pen, BLUE)
        pen.text(64, 100, card.rank, 40, PAPER, room=44)
    elif card.rank in "JQK":
        draw_court(pen, card.rank, card.suit)
    elif card.rank == "A":
        _medallion(pen, suit_colour(card.suit))
        draw_suit(pen, card.suit, 64, 101 if card.suit in "HD" else 99, 19, GOLD)
    else:
        draw_suit(pen, card.suit, 65, 102, 28)


def _medallion(pen: Pen, colour: Colour) -> None:
    pen.disc(64, 100, 33, BRONZE)
    pen.disc(64, 100, 31.5, GOLD)
    pen.disc(64, 100, 29, colour)
