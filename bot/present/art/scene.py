"""A picture as a list of placed sprites, and the arrangements that both kinds of table use."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bot.core import Card, Mode, Outcome, Rules
from bot.core.state import Hand, RoundView
from bot.present.art import png
from bot.present.art.lettering import DOWN, POINTER, UP, badge, can_draw, fitted
from bot.present.art.palette import FELT, GOLD, INK, LINE, MINT, NIGHT, PAPER, WINE, WOOD, Colour
from bot.present.art.pen import Pen, Sprite
from bot.present.art.pieces import LARGE, MEDIUM, SMALL, CardSize, card_sprite, chip_sprite

Placed = tuple[Sprite, int, int]

# Mark, ink and fill for a win, a tie and a loss.
RESULT_STYLES = {1: (UP, NIGHT, MINT), 0: ("=", INK, PAPER), -1: (DOWN, PAPER, WINE)}
_OUTCOME_WORDS = {Outcome.LOSE: "LOSS", Outcome.SURRENDER: "GAVE UP"}


class Area(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def centre(self) -> int:
        return self.left + self.width // 2


class Scene:
    """`cuts` are heights that part what changes at different times. The strips between them are cached."""

    def __init__(self, background: Sprite, cuts: Sequence[int] = ()) -> None:
        self.background, self._cuts = background, cuts
        self.placed: list[Placed] = []

    def put(self, sprite: Sprite, x: int, y: int, align: float = 0.5) -> None:
        """Centred on `y`; `align` 0 starts at `x`, and 1 ends there."""
        self.placed.append((sprite, x - int(sprite.width * align), y - sprite.height // 2))

    def fan(self, cards: Sequence[Card | None], area: Area) -> int:
        """Lay cards out as large as they fit with every index showing. Returns their width."""
        size, rows = _arrangement(len(cards), area)
        per_row = -(-len(cards) // rows)
        step = min(size.width + 4, (area.width - size.width) // max(1, per_row - 1))
        drop = min(size.height + 2, (area.height - size.height) // max(1, rows - 1))
        width = size.width + step * (per_row - 1)
        top = area.top + (area.height - drop * (rows - 1)) // 2
        for index, card in enumerate(cards):
            row, column = divmod(index, per_row)
            self.put(card_sprite(card, size), area.centre - width // 2 + column * step, top + row * drop, 0)
        return width

    def stack(self, bet: int, x: int, y: int, size: int) -> None:
        """A chip for each digit of the bet."""
        height = min(len(str(bet)), 5) if bet else 0
        for level in range(height):
            self.put(chip_sprite(bet, size), x, y + (height - 1 - 2 * level) * size // 18)

    def png(self) -> bytes:
        strips, draw = [], _strip if self._cuts else _draw_strip
        for top, bottom in pairwise((0, *self._cuts, self.background.height)):
            inside = tuple(each for each in self.placed if top - each[0].height < each[2] < bottom)
            strips.append(draw(self.background, top, bottom, inside))
        return png.assemble(self.background.image.size, strips)


def _draw_strip(background: Sprite, top: int, bottom: int, placed: Sequence[Placed]) -> png.Strip:
    rows = background.image.crop((-1, top, background.width, bottom))
    for sprite, x, y in placed:
        rows.paste(sprite.image, (x + 1, y - top), sprite.mask)
    return png.compress(rows)


_strip = lru_cache(maxsize=3_072)(_draw_strip)


def _arrangement(cards: int, area: Area) -> tuple[CardSize, int]:
    for size in (LARGE, MEDIUM, SMALL):
        per_row = (area.width - size.width) // size.corner + 1
        # In a further row, a card still shows its index above the next.
        rows = (area.height - size.height) // (size.height * 3 // 4) + 1
        if per_row > 0 and rows > 0 and per_row * rows >= cards:
            return size, -(-cards // per_row)
    return SMALL, max(1, rows)


def dealer_cards(view: RoundView) -> tuple[Card | None, ...]:
    return view.dealer if view.finished else (*view.dealer, None)


def dealer_badge(view: RoundView, size: int) -> Sprite:
    total = view.dealer_total
    text = "?" if total is None else f"{total} BUST" if total > 21 else str(total)
    return badge(text, size, PAPER, NIGHT, FELT)


def hand_badge(hand: Hand, size: int, ground: Colour, *, active: bool = False, words: bool = False) -> Sprite:
    if hand.outcome:
        mark, ink, fill = RESULT_STYLES[hand.outcome.point]
        word = _OUTCOME_WORDS.get(hand.outcome, hand.outcome.upper())
        return badge(f"{hand.total} {word}" if words else f"{mark} {hand.total}", size, ink, fill, ground)
    total = f"SOFT {hand.total}" if hand.soft and words else str(hand.total)
    return badge(f"{POINTER} {total}", size, INK, GOLD, ground) if active else badge(total, size, PAPER, NIGHT, ground)


def drawn_name(name: str, seat: int, size: int, room: int) -> str:
    return fitted(name, size, room) if can_draw(name) else f"Seat {seat + 1}"


def motto(mode: Mode, rules: Rules) -> str:
    if mode is Mode.CASINO:
        return f"BLACKJACK PAYS {rules.blackjack_pays.replace(':', ' TO ')}"
    return "ACES COUNT 1" if mode is Mode.ENDLESS else "DEALER WINS TIES"


@lru_cache(maxsize=2)
def felt(width: int, height: int, rail: int, band: int | None = None) -> Sprite:
    """The cloth in its wooden rim, which is `rail` deep at the player's side, with ruled lines about `band`."""
    pen = Pen(width, height, WOOD, oversize=3)
    pen.box((7, 7, width - 7, height - rail), 28, NIGHT, GOLD, 2)
    pen.box((11, 11, width - 11, height - rail - 4), 24, FELT)
    for y in (band - 19, band + 19) if band else ():
        pen.line([(11, y), (width - 11, y)], LINE, 1.5)
    return pen.sprite()
