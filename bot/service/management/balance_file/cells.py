"""Reading one row's id, amount and name."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

from bot.core.chips import parse_number, plain_digits, tidy_amount
from bot.service.management.balance_file.problems import BadFile, Problem
from bot.service.management.balance_file.rows import LONGEST_QUOTED, Row
from bot.store.accounts import LOWEST_USER_ID

_LONGEST_NAME = 32
_LONGEST_CELL = 400  # The largest float has 309 digits.

_WRAPPED_ID = re.compile(r"""(?:'|="|<[@]!?)?([0-9]{1,19})[">]?""")
_FLOAT_ID = re.compile(r"[0-9]+(?:[.,][0-9]+)?e\+?[0-9]+|[0-9]{16,}[.,]0+", re.IGNORECASE)

ONE_MARK_AND_THREE_DIGITS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_DEBT = re.compile(r"[-\u2212](.+)|(.+)-|\((.+)\)")
_SCIENTIFIC = re.compile(r"[0-9]+(?:[.,][0-9]+)?e[+-]?[0-9]{1,3}", re.IGNORECASE)


def user_id(row: Row) -> int:
    """A Discord id, which has 17 to 19 digits."""
    text = plain_digits(row.user[:_LONGEST_CELL].strip()[:LONGEST_QUOTED])
    if (match := _WRAPPED_ID.fullmatch(text)) and LOWEST_USER_ID <= int(match[1]) < 2**63:
        return int(match[1])
    raise BadFile(Problem.ROUNDED_ID if _FLOAT_ID.fullmatch(text) else Problem.BAD_ID, row.number, text)


def name(row: Row) -> str:
    """The member's name, or nothing if it was saved in an encoding that has spoiled it."""
    text = " ".join(row.name[:_LONGEST_CELL].split())[:_LONGEST_NAME]
    is_intact = "\ufffd" not in text and not any(unicodedata.category(each) in ("Cc", "Cs") for each in text)
    return text if is_intact else ""


def amount(row: Row, *, comma_groups: bool) -> Decimal:
    """The sum of the row's amounts, in chips. It may be negative or infinite."""
    parts = [each if isinstance(each, Decimal) else _written(each, row.number, comma_groups) for each in row.amounts]
    if any(each.is_nan() for each in parts) or len({each for each in parts if each.is_infinite()}) > 1:
        raise BadFile(Problem.BAD_AMOUNT, row.number, "NaN")
    return sum(parts, Decimal())


def _written(cell: str, row_number: int, comma_groups: bool) -> Decimal:
    quoted = cell[:_LONGEST_CELL].strip()[:LONGEST_QUOTED]
    if len(cell) > _LONGEST_CELL:
        raise BadFile(Problem.BAD_AMOUNT, row_number, quoted)
    text, sign = tidy_amount(cell), 1
    if debt := _DEBT.fullmatch(text):
        text, sign = tidy_amount(debt[1] or debt[2] or debt[3]), -1
    mark = ONE_MARK_AND_THREE_DIGITS.fullmatch(text)
    if mark and not (mark[1] == "," and comma_groups):
        raise BadFile(Problem.AMBIGUOUS_AMOUNT, row_number, quoted)
    for number in (parse_number(text, "."), parse_number(text, ",")):
        if number is not None and Fraction(number).denominator in (1, 2, 5, 10):  # Chips go down to tenths.
            return sign * number
    if _SCIENTIFIC.fullmatch(text):
        return sign * Decimal(text.replace(",", "."))
    if text.lower() in ("infinity", "inf", "∞"):
        return sign * Decimal("Infinity")
    raise BadFile(Problem.BAD_AMOUNT, row_number, quoted)
