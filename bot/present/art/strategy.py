"""Basic strategy as one picture. It is nearly square and in two columns, to be as large as a phone will show it."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image

from bot.coach.cells import UP_CARDS
from bot.coach.chart import Chart
from bot.core import Move, Rules
from bot.present import strategy_rows
from bot.present.art.canvas.lettering import LARGE_TEXT, SMALL_HEADING, TEXT, condensed, label
from bot.present.art.canvas.palette import BLUE, FELTS, GOLD, GREEN, INK, PAPER, RED, blend
from bot.present.art.canvas.pen import Pen
from bot.present.art.canvas.scene import Scene
from bot.present.art.canvas.sprite import Sprite, background
from bot.present.art.parts.felt import CREAM_PRINT, GOLD_PRINT
from bot.present.art.parts.rail import CREAM_INLAY, rail_strip
from bot.present.house_rules import key_rules_line
from bot.present.language import Language

WIDTH, HEIGHT = 900, 920
_LEFT, _RIGHT = 6, 454  # Where the two columns start.
_LABEL_WIDTH, _CELL_WIDTH = 86, 35
_CELLS_WIDTH = _CELL_WIDTH * len(UP_CARDS)
_CAPTION_Y, _TOP, _BOTTOM = 24, 38, 852
_RAIL_DEPTH = 60
_GAP = 14
_TALLEST_ROW = 56

# The ground and the letters.
COLOURS = {
    Move.HIT: (PAPER, INK),
    Move.STAY: (GOLD, INK),
    Move.DOUBLE: (BLUE, PAPER),
    Move.SPLIT: (blend(GREEN, PAPER, 0.3), INK),
    Move.SURRENDER: (RED, PAPER),
}


def strategy_png(chart: Chart, language: Language) -> bytes:
    return strategy_scene(chart, language).png()


def chart_board(rules: Rules, language: Language) -> Scene:
    """Bare felt, above a rail that names the rules."""
    scene = Scene(_felt())
    scene.put_fixture(rail_strip(WIDTH, _RAIL_DEPTH), 0, HEIGHT - _RAIL_DEPTH)
    named = label(key_rules_line(rules, language), SMALL_HEADING, CREAM_INLAY, room=WIDTH - 40)
    scene.put(named, WIDTH // 2, HEIGHT - _RAIL_DEPTH // 2 + 3)
    return scene


def strategy_scene(chart: Chart, language: Language) -> Scene:
    hard, soft, pairs = strategy_rows.sections(chart, language)
    key = strategy_rows.key(chart, language)
    most_rows = max(len(hard.rows) + len(soft.rows) + 2, len(pairs.rows) + 1 + len(key))
    row_height = min(_TALLEST_ROW, (_BOTTOM - _TOP - 2 * _GAP) // most_rows)

    scene = chart_board(chart.rules, language)
    caption = label(language.say("DEALER'S CARD"), TEXT, GOLD_PRINT, room=_CELLS_WIDTH)
    for left in (_LEFT, _RIGHT):
        scene.print_on_felt(caption, left + _LABEL_WIDTH + _CELLS_WIDTH // 2, _CAPTION_Y)

    painter = _Painter(scene, strategy_rows.first_moves(chart, language), row_height, language)
    painter.section(soft, _LEFT, painter.section(hard, _LEFT, _TOP) + _GAP)
    painter.key(key, _RIGHT, painter.section(pairs, _RIGHT, _TOP) + 2 * _GAP)
    return scene


@dataclass(frozen=True, slots=True)
class _Painter:
    """Puts a chart's sections and its key into a scene."""

    scene: Scene
    moves: dict[str, Move]
    row_height: int
    language: Language

    def section(self, section: strategy_rows.Section, left: int, top: int) -> int:
        """Returns where it ends."""
        label_end, room = left + _LABEL_WIDTH - 5, _LABEL_WIDTH - 5
        columns = range(left + _LABEL_WIDTH + _CELL_WIDTH // 2, left + _LABEL_WIDTH + _CELLS_WIDTH, _CELL_WIDTH)
        y = top + self.row_height // 2
        self.scene.print_on_felt(condensed(section.title, SMALL_HEADING, GOLD_PRINT, room), label_end, y, 1)
        for x, up in zip(columns, strategy_rows.up_cards(self.language), strict=True):
            self.scene.print_on_felt(label(up, SMALL_HEADING, CREAM_PRINT, room=_CELL_WIDTH), x, y)
        for row in section.rows:
            y += self.row_height
            self.scene.print_on_felt(label(row.label, SMALL_HEADING, CREAM_PRINT, room=room), label_end, y, 1)
            for x, code in zip(columns, row.codes, strict=True):
                self._cell(code, x, y)
        return top + self.row_height * (len(section.rows) + 1)

    def key(self, key: dict[str, str], left: int, top: int) -> None:
        x, y = left + _LABEL_WIDTH + _CELL_WIDTH // 2, top + self.row_height // 2
        for code, words in key.items():
            self._cell(code, x, y)
            meaning = label(words, LARGE_TEXT, CREAM_PRINT, room=_CELLS_WIDTH - _CELL_WIDTH - 10)
            self.scene.print_on_felt(meaning, x + _CELL_WIDTH // 2 + 10, y, 0)
            y += self.row_height

    def _cell(self, code: str, x: int, y: int) -> None:
        self.scene.put(cell_sprite(code, self.moves[code], self.row_height), x, y, shadow=False)


@lru_cache(maxsize=64)
def cell_sprite(code: str, move: Move, row_height: int) -> Sprite:
    ground, ink = COLOURS[move]
    width, height = _CELL_WIDTH - 2, row_height - 2
    pen = Pen(width, height)
    pen.box((0, 0, width, height), 4, ground)
    pen.text(width / 2, height / 2, code, 33, ink, room=width - 2)
    return pen.sprite()


@lru_cache(maxsize=1)
def _felt() -> Sprite:
    return background(Image.new("L", (WIDTH, HEIGHT), FELTS.at(0.2)))
