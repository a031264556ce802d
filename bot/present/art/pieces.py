"""Cards and chips."""

from functools import lru_cache
from typing import NamedTuple

from bot.core import Card
from bot.present.art.courts import draw_court
from bot.present.art.palette import GOLD, INK, NAVY, NIGHT, PANEL, PAPER, RED, WINE, Colour
from bot.present.art.pen import Pen, Sprite
from bot.present.art.suits import draw_suit, suit_colour


class CardSize(NamedTuple):
    """`corner` is how much of a card must show from under the next one."""

    width: int
    height: int
    corner: int


LARGE, MEDIUM, SMALL = CardSize(104, 144, 40), CardSize(78, 108, 30), CardSize(44, 61, 28)
_EDGE = (0, 0, 104, 144)
_CHIP_COLOURS = ((5_000, WINE), (1_000, GOLD), (100, INK), (25, NAVY), (0, RED))


@lru_cache(maxsize=192)
def card_sprite(card: Card | None, size: CardSize) -> Sprite:
    """A card's face, or for None its back."""
    # The dark rim reads as a shadow, on felt and on another card alike.
    pen = Pen(104, 144, PANEL, size.width / 104)
    rim = 1.2 * 104 / size.width
    pen.box(_EDGE, 11, NIGHT)
    pen.box((rim, rim, 104 - rim, 144 - 1.5 * rim), 10, PAPER)
    if card is None:
        _back(pen)
    elif size is SMALL:
        _index(pen, card, 36, 1.9)
    else:
        _index(pen, card, 21, 1)
        _face(pen, card)
    return pen.sprite(_EDGE, 11)


def _index(pen: Pen, card: Card, x: float, scale: float) -> None:
    colour = suit_colour(card.suit) if card.suit else NAVY
    baseline = 10 + 27 * scale
    if len(card.rank) == 1:
        pen.text(x, baseline, card.rank, 38 * scale, colour, "ms")
    else:  # Two digits are set tight, to fit the same corner.
        pen.text(x - 8.5 * scale, baseline, "1", 34 * scale, colour, "ms")
        pen.text(x + 7 * scale, baseline, card.rank[1], 34 * scale, colour, "ms")
    if card.suit:
        draw_suit(pen, card.suit, x, baseline + 20 * scale, 13.5 * scale)


def _face(pen: Pen, card: Card) -> None:
    if not card.suit:
        pen.disc(60, 96, 35, NAVY)
        pen.disc(60, 96, 31, None, GOLD, 1.5)
        pen.text(60, 111, card.rank, 42, PAPER, "ms")
    elif card.rank in "JQK":
        draw_court(pen, card.rank, card.suit)
    elif card.rank == "A":
        pen.disc(63, 100, 35, suit_colour(card.suit))
        pen.disc(63, 100, 31, None, GOLD, 1.6)
        draw_suit(pen, card.suit, 63, 100 if card.suit in "HD" else 98, 21, GOLD)
    else:
        draw_suit(pen, card.suit, 65, 103, 29)


def _back(pen: Pen) -> None:
    pen.box((7, 7, 97, 136), 6, NAVY)
    pen.box((11, 11, 93, 132), 4, None, GOLD, 1.2)
    for row in range(9):
        for column in range(5 - row % 2):
            draw_suit(pen, "D", 22 + 15 * column + 7.5 * (row % 2), 22 + 12.4 * row, 4.2, PAPER)
    pen.disc(52, 71.5, 25, NAVY, GOLD, 2)
    draw_suit(pen, "S", 52, 70.5, 15, GOLD)


def chip_sprite(bet: int, size: int) -> Sprite:
    return _chip(next(colour for least, colour in _CHIP_COLOURS if bet >= least), size)


@lru_cache(maxsize=32)
def _chip(colour: Colour, size: int) -> Sprite:
    pen = Pen(64, 64, PANEL, size / 64)
    marks = INK if colour == GOLD else PAPER
    pen.disc(32, 32, 32, NIGHT)
    pen.disc(32, 32, 30.5, colour)
    for angle in range(0, 360, 60):
        pen.wedge((1.5, 1.5, 62.5, 62.5), angle - 11, angle + 11, marks)
    pen.disc(32, 32, 22, colour)
    pen.disc(32, 32, 18.5, None, marks, 1.6)
    draw_suit(pen, "S", 32, 31.5, 10.5, marks)
    return pen.sprite((0, 0, 64, 64), 32)
