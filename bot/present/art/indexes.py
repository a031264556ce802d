"""The most valuable Hi-Lo indexes as one picture: two columns of hand, move and true count."""

from functools import lru_cache

from bot.coach.indexes import Indexes
from bot.core import Move
from bot.present import terms
from bot.present.art.canvas.lettering import LARGE_TEXT, condensed, label
from bot.present.art.canvas.pen import Pen
from bot.present.art.canvas.scene import Scene
from bot.present.art.canvas.sprite import Sprite
from bot.present.art.parts.felt import CREAM_PRINT, GOLD_PRINT
from bot.present.art.strategy import COLOURS, WIDTH, chart_board
from bot.present.index_rows import index_rows
from bot.present.language import Language

_COLUMNS = (8, WIDTH // 2 + 8)
_HAND_WIDTH, _MOVE_WIDTH, _COUNT_WIDTH, _GAP = 166, 156, 92, 9
_CAPTION_Y, _TOP, _BOTTOM = 30, 56, 850
_TEXT = 40


def indexes_png(found: Indexes, language: Language) -> bytes:
    return indexes_scene(found, language).png()


def indexes_scene(found: Indexes, language: Language) -> Scene:
    scene, rows = chart_board(found.rules, language), index_rows(found, language)
    per_column = (len(rows) + 1) // 2
    height = (_BOTTOM - _TOP) // per_column
    caption = label(language.say("TRUE COUNT"), LARGE_TEXT, GOLD_PRINT, room=_MOVE_WIDTH + _COUNT_WIDTH)
    for left, listed in zip(_COLUMNS, (rows[:per_column], rows[per_column:]), strict=True):
        move_left = left + _HAND_WIDTH + _GAP
        right = move_left + _MOVE_WIDTH + _GAP + _COUNT_WIDTH
        scene.print_on_felt(caption, right, _CAPTION_Y, 1)
        for number, row in enumerate(listed):
            y = _TOP + number * height + height // 2
            scene.print_on_felt(condensed(row.hand, _TEXT, CREAM_PRINT, _HAND_WIDTH), left + _HAND_WIDTH, y, 1)
            scene.put(_move_plate(terms.move(row.move, language), row.move, height), move_left, y, 0, shadow=False)
            scene.print_on_felt(condensed(row.when, _TEXT, GOLD_PRINT, _COUNT_WIDTH), right - _COUNT_WIDTH, y, 0)
    return scene


@lru_cache(maxsize=64)
def _move_plate(name: str, move: Move, row_height: int) -> Sprite:
    """In the move's colour on the chart. Insurance, which has none there, is plain."""
    ground, ink = COLOURS.get(move, COLOURS[Move.HIT])
    pen = Pen(_MOVE_WIDTH, height := row_height - 10)
    pen.box((0, 0, _MOVE_WIDTH, height), 8, ground)
    pen.text(_MOVE_WIDTH / 2, height / 2, name, 36, ink, room=_MOVE_WIDTH - 12)
    return pen.sprite()
