"""A strategy chart as short rows of codes. The picture and the text forms all start from this, so they agree."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from bot.coach.cells import ROWS, UP_CARDS, Cell, HandKind, rank_name
from bot.coach.chart import Chart
from bot.core import Move
from bot.present.language import Language

_LABEL_WIDTH = len("13-14")


class ChartRow(NamedTuple):
    """One row of a chart. One code for each up card, from 2 to the ace."""

    label: str
    codes: tuple[str, ...]


class Section(NamedTuple):
    """The rows of hard totals, soft totals or pairs, under their title."""

    title: str
    rows: list[ChartRow]


class _Play(Enum):
    """What a cell of a chart can say."""

    HIT = auto()
    STAY = auto()
    DOUBLE = auto()
    DOUBLE_OR_STAY = auto()
    SPLIT = auto()
    SURRENDER = auto()
    SURRENDER_OR_STAY = auto()
    SURRENDER_OR_SPLIT = auto()


class _Wording(NamedTuple):
    """A play's short code in a cell, and its words in the key."""

    code: str
    words: str


def sections(chart: Chart, language: Language, *, narrow: bool = False) -> list[Section]:
    """Hard totals, soft totals and pairs. Equal neighbouring rows are merged. `narrow` codes have one letter."""
    titles = {
        HandKind.HARD: language.say("Hard"),
        HandKind.SOFT: language.say("Soft"),
        HandKind.PAIR: language.say("Pairs"),
    }
    return [Section(title, _rows(chart, kind, _wordings(language, narrow), language)) for kind, title in titles.items()]


def key(chart: Chart, language: Language, *, narrow: bool = False) -> dict[str, str]:
    """What each code in this chart means."""
    used = {_play(moves) for moves in chart.cells.values()}
    return {code: words for play, (code, words) in _wordings(language, narrow).items() if play in used}


def first_moves(chart: Chart, language: Language) -> dict[str, Move]:
    """The first choice that each code in this chart stands for."""
    wordings = _wordings(language)
    return {wordings[_play(moves)].code: moves[0] for moves in chart.cells.values()}


def up_cards(language: Language) -> tuple[str, ...]:
    """The headings of the columns."""
    return tuple(rank_name(up) for up in UP_CARDS)


def text_lines(chart: Chart, language: Language) -> list[str]:
    """The sections and then the key, for a terminal."""
    lines = []
    for section in sections(chart, language):
        lines += [section.title, *_aligned([ChartRow("", up_cards(language)), *section.rows]), ""]
    return [*lines, *(f"{code:<2} {words}" for code, words in key(chart, language).items())]


def narrow_lines(chart: Chart, language: Language) -> list[str]:
    """The sections in one grid of at most 26 letters, which is what a phone shows of a code block in an embed."""
    lines: list[str] = []
    for title, listed in sections(chart, language, narrow=True):
        fits_corner = len(title) <= _LABEL_WIDTH and title.isascii()
        heading = ChartRow((title if fits_corner else "").ljust(_LABEL_WIDTH), up_cards(language))
        lines += ["", *([] if fits_corner else [title]), *_aligned([heading, *listed])]
    return lines[1:]


def _aligned(rows: Sequence[ChartRow]) -> list[str]:
    # To save width, a long code in the first column may reach under the longer labels.
    first = max(len(row.label) + 1 + len(row.codes[0]) for row in rows)
    widths = [1 + max(map(len, column)) for column in zip(*(row.codes[1:] for row in rows), strict=True)]
    return [
        label + "".join(code.rjust(width) for code, width in zip(codes, (first - len(label), *widths), strict=True))
        for label, codes in rows
    ]


def _rows(chart: Chart, kind: HandKind, wordings: dict[_Play, _Wording], language: Language) -> list[ChartRow]:
    def codes(total: int) -> tuple[str, ...]:
        return tuple(wordings[_play(chart.cells[Cell(kind, total, up)])].code for up in UP_CARDS)

    return [ChartRow(_label(kind, list(totals), language), same) for same, totals in groupby(ROWS[kind], codes)]


def _label(kind: HandKind, totals: Sequence[int], language: Language) -> str:
    low, high = (
        rank_name(each) if kind is HandKind.PAIR else language.number(each) for each in (totals[0], totals[-1])
    )
    if kind is not HandKind.PAIR and totals[-1] == ROWS[kind][-1]:
        return f"{low}+"
    return low if len(totals) == 1 else f"{low}-{high}"


def _play(moves: Sequence[Move]) -> _Play:
    if moves[0] is Move.SURRENDER:
        if moves[1] is Move.SPLIT:
            return _Play.SURRENDER_OR_SPLIT
        return _Play.SURRENDER_OR_STAY if moves[-1] is Move.STAY else _Play.SURRENDER
    if moves[0] is Move.DOUBLE:
        return _Play.DOUBLE_OR_STAY if moves[-1] is Move.STAY else _Play.DOUBLE
    return {Move.HIT: _Play.HIT, Move.STAY: _Play.STAY, Move.SPLIT: _Play.SPLIT}[moves[0]]


def _wordings(language: Language, narrow: bool = False) -> dict[_Play, _Wording]:
    say, say_as = language.say, language.say_as
    wordings = {
        _Play.HIT: _Wording(say_as("chart code", "H"), say("Hit")),
        _Play.STAY: _Wording(say_as("chart code", "S"), say("Stay")),
        _Play.DOUBLE: _Wording(say_as("chart code", "D"), say("Double, else hit")),
        _Play.DOUBLE_OR_STAY: _Wording(say_as("chart code", "Ds"), say("Double, else stay")),
        _Play.SPLIT: _Wording(say_as("chart code", "P"), say("Split")),
        _Play.SURRENDER: _Wording(say_as("chart code", "R"), say("Surrender, else hit")),
        _Play.SURRENDER_OR_STAY: _Wording(say_as("chart code", "Rs"), say("Surrender, else stay")),
        _Play.SURRENDER_OR_SPLIT: _Wording(say_as("chart code", "Rp"), say("Surrender, else split")),
    }
    if not narrow:
        return wordings
    letters = {
        _Play.DOUBLE_OR_STAY: say_as("one letter for the chart code Ds", "d"),
        _Play.SURRENDER: say_as("one letter for the chart code R", "R"),
        _Play.SURRENDER_OR_STAY: say_as("one letter for the chart code Rs", "r"),
        _Play.SURRENDER_OR_SPLIT: say_as("one letter for the chart code Rp", "p"),
    }
    return {play: _Wording(letters.get(play, code), words) for play, (code, words) in wordings.items()}
