"""Where the seats of a shared table go, and what every one of them has."""

from collections.abc import Sequence

from bot.present.art.canvas.lettering import TEXT, label
from bot.present.art.canvas.marks import Mark
from bot.present.art.canvas.names import drawn_name
from bot.present.art.canvas.scene import Area, Scene
from bot.present.art.parts import felt
from bot.present.art.parts.plaques import Finish, plate
from bot.present.language import Language

WIDTH, HEIGHT = 800, 600
LAYOUT = felt.Layout(WIDTH, HEIGHT, arc=191, rail_depth=14)
NAME_HEIGHT = 36
MOST_IN_A_ROW = 4
DEALER_X = 112  # The middle of the column that has the dealer's total and the shoe.

_GAP = 10
_NARROWEST, _WIDEST = 164, 250
_ONLY_ROW = Area(10, 230, 780, 318)
_UPPER_ROW, _LOWER_ROW = Area(10, 226, 780, 172), Area(70, 406, 660, 172)


def seat_areas(hands: Sequence[int]) -> list[Area]:
    """`hands` has the number of hands at each seat. A seat that has split takes room from the rest of its row."""
    if len(hands) <= MOST_IN_A_ROW:
        return _row(hands, _ONLY_ROW)
    lower = len(hands) // 2
    return _row(hands[:-lower], _UPPER_ROW) + _row(hands[-lower:], _LOWER_ROW)


def _row(hands: Sequence[int], row: Area) -> list[Area]:
    spare = row.width + _GAP - len(hands) * (_NARROWEST + _GAP)
    needs = [count**3 for count in hands]
    widths = [
        min(_NARROWEST + spare * need // sum(needs), _WIDEST * count) for need, count in zip(needs, hands, strict=True)
    ]
    left = row.centre - (sum(widths) + _GAP * (len(hands) - 1)) // 2
    areas = []
    for width in widths:
        areas.append(row._replace(left=left, width=width))
        left += width + _GAP
    return areas


def put_name(
    scene: Scene,
    area: Area,
    name: str,
    seat: int,
    language: Language,
    *,
    finish: Finish,
    mark: Mark | None = None,
    kept_free: int = 0,
) -> None:
    """On a plate across the top of the area, which has `kept_free` pixels at its right end for something else."""
    y = area.top + NAME_HEIGHT // 2
    room = area.width - kept_free - (40 if mark else 16)
    shown = drawn_name(name, seat, TEXT, room, language)
    words = label(shown, TEXT, finish.ink_index, mark=mark)
    scene.put(plate(area.width, NAME_HEIGHT, 12, finish), area.centre, y)
    scene.put(words, area.centre - kept_free // 2, y)
