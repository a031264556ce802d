"""Laying out a hand's cards."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.core import Card, Event, EventKind
from bot.present.art.canvas.scene import Area, Scene
from bot.present.art.canvas.sprite import Sprite
from bot.present.art.parts.cards import (
    SIZES,
    TINY,
    CardSize,
    back_sprite,
    card_sprite,
    more_cards_sprite,
    newest_ring,
    newest_spark,
)
from bot.present.language import Language
from bot.service.table_style import CardBack

# A seat and one of its hands.
HandPlace = tuple[int | None, int]
DEALER: HandPlace = (None, 0)


class _Arrangement(NamedTuple):
    """The size of a hand's cards, and where each one goes."""

    size: CardSize
    spots: tuple[tuple[int, int], ...]


def hands_with_new_card(story: Sequence[Event]) -> set[HandPlace]:
    """The hands whose last card has just come. In a fresh deal, no card is newer than the rest."""
    drew = {(event.seat, event.hand) for event in story if event.kind is EventKind.DREW}
    kinds = {event.kind for event in story}
    if not drew and EventKind.REVEALED in kinds and EventKind.DEALT not in kinds:
        return {DEALER}
    return drew


def put_fan(
    scene: Scene,
    cards: Sequence[Card | None],
    area: Area,
    language: Language,
    *,
    newest: bool = False,
    back: CardBack = CardBack.RUBY,
) -> None:
    """Put a hand's cards into the scene.

    As large as they fit with every index showing. If no size is small enough, the first cards are only counted.
    """
    size, spots = _arrangement(len(cards), area)
    sprites = [card_sprite(card, size) if card else back_sprite(back, size) for card in cards[-len(spots) :]]
    if len(spots) < len(cards):
        hidden = language.number(len(cards) - len(spots) + 1)
        sprites[0] = more_cards_sprite(language.say("+{cards}", cards=hidden), size)
    for sprite, spot in zip(sprites[:-1], spots[:-1], strict=True):
        scene.put(sprite, *spot)
    if newest:
        _put_newest(scene, sprites[-1], size, *spots[-1])
    else:
        scene.put(sprites[-1], *spots[-1])


def _put_newest(scene: Scene, card: Sprite, size: CardSize, x: int, y: int) -> None:
    scene.put(newest_ring(size), x, y)
    scene.put(card, x, y, shadow=False)
    spark = newest_spark(size)
    inset = spark.width // 4
    scene.put(spark, x + size.width // 2 - inset, y - size.height // 2 + inset, shadow=False)


@lru_cache(maxsize=512)
def _arrangement(cards: int, area: Area) -> _Arrangement:
    size = next((size for size in SIZES if _most_cards(size, area) >= cards), TINY)
    shown = min(cards, _most_cards(size, area))
    rows = math.ceil(shown / _most_in_row(size, area))
    in_row = math.ceil(shown / rows)
    step = min(size.width + 6, (area.width - size.width) // max(1, in_row - 1))
    drop = min(size.height + 2, (area.height - size.height) // max(1, rows - 1))
    first_x = area.centre - step * (in_row - 1) // 2
    first_y = area.middle - drop * (rows - 1) // 2
    spots = [(first_x + index % in_row * step, first_y + index // in_row * drop) for index in range(shown)]
    return _Arrangement(size, tuple(spots))


def _most_in_row(size: CardSize, area: Area) -> int:
    return max(0, (area.width - size.width) // size.corner + 1)


def _most_cards(size: CardSize, area: Area) -> int:
    # In a further row, a card still shows its index above the next.
    rows = max(0, (area.height - size.height) // (size.height * 4 // 5) + 1)
    return rows * _most_in_row(size, area)
