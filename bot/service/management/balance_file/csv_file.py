"""Finding the header and the rows of a CSV."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from bot.service.management.balance_file import own_format
from bot.service.management.balance_file.problems import BadFile, Problem
from bot.service.management.balance_file.rows import (
    AMOUNT_HEADERS,
    ID_HEADERS,
    NAME_HEADERS,
    Row,
    Sheet,
    columns_named,
    no_header,
    only_column,
)

_HEADER_WITHIN_ROWS = 50
_MOST_LINES = 1_100_000  # A spreadsheet can save all of its empty rows.
_LONGEST_ROW = 200_000  # In characters. A row of megabytes would take twenty times that in memory.

_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_REAL_ID = re.compile("[0-9]{17,19}")
_SHORT_NUMBER = re.compile("[0-9]{1,14}")
_LEADING_GROUP = re.compile(r"\W{0,2}[1-9][0-9]{0,2}")
_LATER_GROUP = re.compile(r"[0-9]{3}(\.[0-9]+)?")
_OVER_999 = re.compile("[0-9],?[0-9]{3}")

_Lines = Iterator[tuple[int, list[str]]]


def read_csv(text: str) -> Sheet:
    """The rows under the first line that names an id and an amount, with whichever separator shows one."""
    likeliest: tuple[bool, int, list[str]] = (False, 0, [])
    for separator in ",;\t|":
        lines = _lines(text, separator)
        for _, header in islice(lines, _HEADER_WITHIN_ROWS):
            has = [bool(columns_named(header, headers)) for headers in (ID_HEADERS, AMOUNT_HEADERS)]
            if all(has):
                return _sheet(lines, header, separator)
            likeliest = max(likeliest, (any(has), len(header), header), key=lambda each: each[:2])
    raise no_header(likeliest[2])


def _sheet(lines: _Lines, header: list[str], separator: str) -> Sheet:
    user, amount = (header.index(only_column(header, each) or "") for each in (ID_HEADERS, AMOUNT_HEADERS))
    name = next(map(header.index, columns_named(header, NAME_HEADERS)), None)
    is_own_export = all(columns_named(header, (each.replace("_", ""),)) for each in own_format.COLUMNS)

    def rows() -> Iterator[Row]:
        split_amounts = _SplitAmounts(header, amount, separator)
        for number, cells in lines:
            if any("\n" in cell and re.search("[0-9]{15}", cell) for cell in cells):  # An open quote swallowed rows.
                raise BadFile(Problem.BAD_CSV, number)
            split_amounts.check_row(number, cells)
            row = Row(number, _cell(cells, user), (_cell(cells, amount),), _cell(cells, name))
            if _SHORT_NUMBER.fullmatch(row.user) and any(map(_REAL_ID.fullmatch, cells)):
                raise BadFile(Problem.SHORT_ID, number, row.user)
            yield row._replace(name=own_format.unguarded(row.name)) if is_own_export else row
        split_amounts.check_file()

    # Where semicolons separate, the comma is usually the decimal mark.
    return Sheet(rows(), header[amount].strip(), comma_groups=separator != ";", is_own_export=is_own_export)


def _cell(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def _lines(text: str, separator: str) -> _Lines:
    """The rows that are not blank, with their numbers."""
    number = row_length = 0

    def short_lines() -> Iterator[str]:
        nonlocal row_length
        for line in _LINE.finditer(text):
            row_length += line.end() - line.start()
            if row_length > _LONGEST_ROW:
                raise BadFile(Problem.BAD_CSV, number + 1)
            yield line[0]

    try:
        for number, cells in enumerate(csv.reader(short_lines(), delimiter=separator, skipinitialspace=True), 1):
            row_length = 0
            if number > _MOST_LINES:
                raise BadFile(Problem.TOO_MANY_ROWS)
            if any(map(str.strip, cells)):
                yield number, cells
    except csv.Error:
        raise BadFile(Problem.BAD_CSV, number + 1) from None


class _SplitAmounts:
    """Finds `1,250` written with no quotes, which is two cells and would be read as 1.

    Under `chips,wins` it also fits as it stands. That reading is taken only if the file shows that it is meant: no
    row leaves out its last cells, and some row has an amount over 999 in one cell and hundreds in the next.
    """

    def __init__(self, header: list[str], amount_column: int, separator: str) -> None:
        self._cells, self._amount_column, self._by_commas = len(header), amount_column, separator == ","
        self._named_cells = max(index + 1 for index, cell in enumerate(header) if cell.strip())
        self._doubt: BadFile | None = None
        self._has_clear_example = self._has_short_row = False

    def check_row(self, number: int, cells: list[str]) -> None:
        if any(map(str.strip, cells[self._cells :])):
            raise BadFile(Problem.EXTRA_CELLS, number)
        if not self._by_commas:
            return
        amount, following = (_cell(cells, self._amount_column + each).strip() for each in (0, 1))
        if self._amount_column + 1 == self._named_cells and following.isdigit():
            raise BadFile(Problem.EXTRA_CELLS, number)
        if _LEADING_GROUP.fullmatch(amount) and _LATER_GROUP.fullmatch(following):
            if len(cells) > self._cells or following.startswith("0"):
                raise BadFile(Problem.EXTRA_CELLS, number)
            self._doubt = self._doubt or BadFile(Problem.MAYBE_SPLIT_AMOUNT, number, f"{amount},{following}")
        self._has_clear_example |= bool(_OVER_999.search(amount) and _LATER_GROUP.match(following))
        self._has_short_row |= len(cells) < self._named_cells

    def check_file(self) -> None:
        if self._doubt and (self._has_short_row or not self._has_clear_example):
            raise self._doubt
