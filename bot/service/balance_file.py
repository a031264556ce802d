"""Reading a file of balances: a CSV as a spreadsheet saves it, or another bot's JSON. Nothing is guessed."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from bot.core.chips import MAX_CHIPS, plain_digits
from bot.service.refusals import Refusal

MOST_ROWS = 100_000
MOST_BYTES = 10 * 2**20
_HEADER_WITHIN_ROWS = 50
_MOST_LINES = 1_100_000  # A spreadsheet can save all of its empty rows.
_SPREADSHEET_DIGITS = 15
_ENOUGH_TO_TELL = 8
_LONGEST_NAME = 32

# Each in order of preference, with all but letters left out.
_ID_HEADERS = ("userid", "discordid", "discorduserid", "memberid", "playerid", "id")
_AMOUNT_HEADERS = ("chips", "balance", "total")
_NAME_HEADERS = ("displayname", "nickname", "username", "name")

_WRAPPED_ID = re.compile(r"""(?:'|="|<[@]!?)?([0-9]{1,19})[">]?""")
_REAL_ID = re.compile("[0-9]{17,19}")
_THOUSANDS_CELL = re.compile("[0-9]{3}")
_FLOAT = re.compile(r"[0-9]+(?:[.,][0-9]+)?e\+?[0-9]+|[0-9]{16,}[.,]0+", re.IGNORECASE)
_ONE_MARK_AND_THREE_DIGITS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_AMOUNT = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<gap>[,. '’])(?:[0-9]{2,3}(?P=gap)){0,4}[0-9]{3}|[0-9]{1,15})"
    r"(?:(?!(?P=gap))[.,](?P<tenths>[0-9])0*)?"
)


class Problem(Enum):
    TOO_BIG = auto()
    TOO_MANY_ROWS = auto()
    WORKBOOK = auto()
    BAD_JSON = auto()
    BAD_CSV = auto()
    NO_HEADER = auto()
    NO_ROWS = auto()
    EXTRA_CELLS = auto()
    BAD_ID = auto()
    ROUNDED_ID = auto()
    SHORT_ID = auto()
    REPEATED_ID = auto()
    BAD_AMOUNT = auto()
    AMBIGUOUS_AMOUNT = auto()


@dataclass(eq=False)
class BadFile(Refusal):
    """Rows count from 1, as a spreadsheet shows them. Give the fields by position, so that it can be pickled."""

    problem: Problem
    row: int = 0
    cell: str = ""
    earlier_row: int = 0


class Balance(NamedTuple):
    user: int
    chips_tenths: int
    name: str


class BalanceFile(NamedTuple):
    balances: list[Balance]
    amount_column: str


class _Row(NamedTuple):
    number: int
    user: str
    amount: str
    name: str


class _Number(str):
    """A JSON number, as it was written."""


def read(saved: bytes) -> BalanceFile:
    if len(saved) > MOST_BYTES:
        raise BadFile(Problem.TOO_BIG)
    if saved.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadFile(Problem.WORKBOOK)
    text = saved.decode(json.detect_encoding(saved), "replace").lstrip("\ufeff")
    return _read_json(text) if re.match(r'\s*(\[\s*[{\]]|\{\s*")', text) else _read_csv(text)


def _read_json(text: str) -> BalanceFile:
    try:
        given = json.loads(text, parse_int=_Number, parse_float=_Number, parse_constant=_Number)
    except json.JSONDecodeError as error:
        raise BadFile(Problem.BAD_JSON, error.lineno) from None
    except RecursionError:
        raise BadFile(Problem.BAD_JSON, 1) from None
    entries = given.get("users") if isinstance(given, dict) else given  # UnbelievaBoat wraps a page in this.
    if not isinstance(entries, list):
        raise BadFile(Problem.NO_HEADER)
    if not entries:
        raise BadFile(Problem.NO_ROWS)
    first = entries[0] if isinstance(entries[0], dict) else {}
    user, amount, name = (_named(first, headers) for headers in (_ID_HEADERS, _AMOUNT_HEADERS, _NAME_HEADERS))
    if user is None or amount is None:
        raise BadFile(Problem.NO_HEADER)

    def rows() -> Iterator[_Row]:
        for number, entry in enumerate(entries, 1):
            cells = (entry.get(key) if isinstance(entry, dict) else None for key in (user, amount, name))
            yield _Row(number, *(cell if isinstance(cell, str) else "" for cell in cells))

    return BalanceFile(_balances(rows(), comma_groups=True), amount)


def _read_csv(text: str) -> BalanceFile:
    for separator in ",;\t|":
        lines = _lines(text, separator)
        for _, header in islice(lines, _HEADER_WITHIN_ROWS):
            user, amount = _named(header, _ID_HEADERS), _named(header, _AMOUNT_HEADERS)
            if user is not None and amount is not None:
                name = _named(header, _NAME_HEADERS)
                columns = [None if each is None else header.index(each) for each in (user, amount, name)]
                # Where semicolons separate, the comma is usually the decimal mark.
                balances = _balances(_csv_rows(lines, columns, header, separator), comma_groups=separator != ";")
                return BalanceFile(balances, amount.strip())
    raise BadFile(Problem.NO_HEADER)


def _lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        for number, cells in enumerate(reader, 1):
            if number > _MOST_LINES:
                raise BadFile(Problem.TOO_MANY_ROWS)
            if any(cells):
                yield number, cells
    except csv.Error:
        raise BadFile(Problem.BAD_CSV, number + 1) from None


def _csv_rows(
    lines: Iterator[tuple[int, list[str]]], columns: list[int | None], header: list[str], separator: str
) -> Iterator[_Row]:
    width, after_amount = max(index + 1 for index, cell in enumerate(header) if cell.strip()), (columns[1] or 0) + 1
    for number, cells in lines:
        if not any(map(str.strip, cells)):
            continue
        row = _Row(number, *(cells[each] if each is not None and each < len(cells) else "" for each in columns))
        # With no quotes, 1,000 is two cells, and would be read as 1.
        following = cells[after_amount] if separator == "," and after_amount < len(cells) else ""
        if _THOUSANDS_CELL.fullmatch(following) and (len(cells) > len(header) or following.startswith("0")):
            raise BadFile(Problem.EXTRA_CELLS, number)
        if (after_amount == width and following.strip().isdigit()) or any(map(str.strip, cells[len(header) :])):
            raise BadFile(Problem.EXTRA_CELLS, number)
        if any("\n" in cell and re.search("[0-9]{15}", cell) for cell in cells):  # An open quote has swallowed rows.
            raise BadFile(Problem.BAD_CSV, number)
        if row.user.isdigit() and len(row.user) < _SPREADSHEET_DIGITS and any(map(_REAL_ID.fullmatch, cells)):
            raise BadFile(Problem.SHORT_ID, number, row.user)
        yield row


def _named(cells: Iterable[str], headers: tuple[str, ...]) -> str | None:
    by_letters: dict[str, str] = {}
    for cell in cells:
        by_letters.setdefault(re.sub(r"[\W_]", "", cell[:40].lower()), cell)
    return next((by_letters[header] for header in headers if header in by_letters), None)


def _balances(rows: Iterable[_Row], *, comma_groups: bool) -> list[Balance]:
    balances: list[Balance] = []
    grouped: _Row | None = None
    has_decimal_comma = False
    zero_ended: list[_Row] = []
    row_of: dict[int, int] = {}
    for row in rows:
        if len(balances) == MOST_ROWS:
            raise BadFile(Problem.TOO_MANY_ROWS)
        user = _user(row)
        looks_rounded = set(str(user)[_SPREADSHEET_DIGITS:]) == {"0"}
        if user in row_of:
            problem = Problem.ROUNDED_ID if looks_rounded and len(zero_ended) > 1 else Problem.REPEATED_ID
            raise BadFile(problem, row.number, row.user, row_of[user])
        if looks_rounded:
            zero_ended.append(row)
        row_of[user] = row.number
        if "," in row.amount:
            has_decimal_comma |= re.search(",[0-9]{1,2}$", row.amount.strip()) is not None
            grouped = grouped or (row if _ONE_MARK_AND_THREE_DIGITS.fullmatch(row.amount.strip()) else None)
        name = " ".join(row.name.split())[:_LONGEST_NAME]
        balances.append(Balance(user, _tenths(row, comma_groups), name if _is_intact(name) else ""))
    if not balances:
        raise BadFile(Problem.NO_ROWS)
    if len(zero_ended) * 2 > len(balances):  # One alone proves nothing, since a real id can end so.
        raise BadFile(Problem.ROUNDED_ID, zero_ended[0].number, zero_ended[0].user)
    long_ids = [user for user in row_of if user >= 10**17]
    if len(long_ids) >= _ENOUGH_TO_TELL and not any(user % 10 for user in long_ids):  # JSON's numbers keep 17 digits.
        raise BadFile(Problem.ROUNDED_ID, row_of[long_ids[0]], str(long_ids[0]))
    if grouped and has_decimal_comma:
        raise BadFile(Problem.AMBIGUOUS_AMOUNT, grouped.number, grouped.amount.strip())
    return balances


def _is_intact(name: str) -> bool:
    return "\ufffd" not in name and not any(unicodedata.category(each) in ("Cc", "Cs") for each in name)


def _user(row: _Row) -> int:
    text = plain_digits(row.user.strip()[:40])
    if (match := _WRAPPED_ID.fullmatch(text)) and 0 < int(match[1]) < 2**63:
        return int(match[1])
    raise BadFile(Problem.ROUNDED_ID if _FLOAT.fullmatch(text) else Problem.BAD_ID, row.number, text)


def _tenths(row: _Row, comma_groups: bool) -> int:
    cell = row.amount.strip()[:40]
    currency = "".join(each for each in cell if unicodedata.category(each) == "Sc")
    text = " ".join(plain_digits(cell.strip(currency)).split())
    if isinstance(row.amount, _Number):
        text = text.rstrip("0").rstrip(".") if "." in text else text
        readable = re.fullmatch(r"[0-9]+(\.[0-9])?", text) is not None
    else:
        mark = _ONE_MARK_AND_THREE_DIGITS.fullmatch(text)
        if mark and not (mark[1] == "," and comma_groups):
            raise BadFile(Problem.AMBIGUOUS_AMOUNT, row.number, cell)
        readable = True
    if readable and (match := _AMOUNT.fullmatch(text)):
        tenths = int(re.sub("[^0-9]", "", match["whole"]) + (match["tenths"] or "0"))
        if tenths <= MAX_CHIPS * 10:
            return tenths
    raise BadFile(Problem.BAD_AMOUNT, row.number, cell)
