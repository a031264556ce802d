"""From a file's rows to its balances, with the checks that need more than one row."""

import re
from collections import Counter
from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Decimal
from enum import Enum, auto
from typing import NamedTuple

from bot.core.chips import MAX_CHIPS, in_tenths
from bot.service.management.balance_file import cells, own_format
from bot.service.management.balance_file.problems import MOST_ROWS, BadFile, Problem
from bot.service.management.balance_file.rows import Row, Sheet
from bot.store.imports import Balance

_SPREADSHEET_DIGITS = 15
_ENOUGH_TO_TELL = 8
_MOST_FROM_OWN_EXPORT = 1_000 * MAX_CHIPS  # Play can take a balance past the most that can be given.


class _Fit(Enum):
    """What was done to an amount to make it a balance."""

    EXACT = auto()
    DEBT = auto()
    CAPPED = auto()
    ROUNDED = auto()


class Caveats(NamedTuple):
    """What a preview warns of: how many amounts were changed to fit, and what the file lacks."""

    debts: int = 0
    capped: int = 0
    rounded: int = 0
    missing_pages: int = 0
    from_other_server: bool = False
    cap: int = MAX_CHIPS


class BalanceFile(NamedTuple):
    """A file that has been read. `amount_column` is empty if its amounts have no heading."""

    balances: list[Balance]
    amount_column: str
    caveats: Caveats
    is_own_export: bool = False


def checked_balances(sheet: Sheet, bot_user: int, divisor: int) -> BalanceFile:
    """Every row's balance, or else BadFile for the first fault."""
    balances: list[Balance] = []
    fits: Counter[_Fit] = Counter()
    row_of: dict[int, int] = {}
    commas, cap = _Commas(), _MOST_FROM_OWN_EXPORT if sheet.is_own_export else MAX_CHIPS
    all_ids_are_text = sheet.is_own_export
    for row in sheet.rows:
        if len(balances) == MOST_ROWS:
            raise BadFile(Problem.TOO_MANY_ROWS)
        user = cells.user_id(row)
        if user == bot_user:
            raise BadFile(Problem.BOTS_OWN_ID, row.number, str(user))
        if user in row_of:
            rounded = _ends_in_zeros(user) and sum(map(_ends_in_zeros, row_of)) > 1
            raise BadFile(Problem.ROUNDED_ID if rounded else Problem.REPEATED_ID, row.number, str(user), row_of[user])
        row_of[user] = row.number
        all_ids_are_text &= row.user.startswith(own_format.AS_TEXT)
        tenths, fit = _fitted(cells.amount(row, comma_groups=sheet.comma_groups), divisor, cap)
        fits[fit] += 1
        commas.note(row)
        balances.append(Balance(user, tenths, cells.name(row)))
    if not balances:
        raise BadFile(Problem.NO_ROWS)
    if not all_ids_are_text:
        _check_not_rounded(row_of)
    commas.check()
    changed = fits[_Fit.DEBT], fits[_Fit.CAPPED], fits[_Fit.ROUNDED]
    caveats = Caveats(*changed, sheet.missing_pages, sheet.from_other_server, cap)
    return BalanceFile(balances, sheet.amount_column, caveats, sheet.is_own_export)


def _fitted(chips: Decimal, divisor: int, cap: int) -> tuple[int, _Fit]:
    """An amount as tenths. One that is scaled down is rounded to whole chips, which needs no warning."""
    if chips < 0:
        return 0, _Fit.DEBT
    if chips > cap * divisor:
        return in_tenths(cap), _Fit.CAPPED
    if divisor > 1:
        return in_tenths(int((chips / divisor).to_integral_value(ROUND_HALF_UP))), _Fit.EXACT
    tenths = round(chips * 10)
    return tenths, _Fit.EXACT if tenths == chips * 10 else _Fit.ROUNDED


def _ends_in_zeros(user: int) -> bool:
    return set(str(user)[_SPREADSHEET_DIGITS:]) == {"0"}


def _check_not_rounded(row_of: Mapping[int, int]) -> None:
    zero_ended = list(filter(_ends_in_zeros, row_of))
    if len(zero_ended) * 2 > len(row_of):  # One among several proves nothing, since a real id can end so.
        raise BadFile(Problem.ROUNDED_ID, row_of[zero_ended[0]], str(zero_ended[0]))
    long_ids = [user for user in row_of if user >= 10**17]
    if len(long_ids) >= _ENOUGH_TO_TELL and not any(user % 10 for user in long_ids):  # JSON's numbers keep 17 digits.
        raise BadFile(Problem.ROUNDED_ID, row_of[long_ids[0]], str(long_ids[0]))


class _Commas:
    """Finds a file that has both `1,500` and `12,5`, in which the first could be either amount."""

    def __init__(self) -> None:
        self._grouped: BadFile | None = None
        self._has_decimal_comma = False

    def note(self, row: Row) -> None:
        for text in (each.strip() for each in row.amounts if isinstance(each, str) and "," in each):
            self._has_decimal_comma |= re.search(",[0-9]{1,2}$", text) is not None
            if not self._grouped and cells.ONE_MARK_AND_THREE_DIGITS.fullmatch(text):
                self._grouped = BadFile(Problem.AMBIGUOUS_AMOUNT, row.number, text)

    def check(self) -> None:
        if self._grouped and self._has_decimal_comma:
            raise self._grouped
