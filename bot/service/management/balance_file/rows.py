"""What the CSV and JSON readers share: the names of columns, and the rows that they find."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from bot.service.management.balance_file.problems import BadFile, Problem

# Each in order of preference, with all but letters and digits left out.
ID_HEADERS = ("userid", "discordid", "discorduserid", "memberid", "playerid", "id")
AMOUNT_HEADERS = ("chips", "balance", "total")
NAME_HEADERS = ("displayname", "nickname", "globalname", "username", "name")

LONGEST_QUOTED = 40
_COLUMNS_QUOTED = 10


class Row(NamedTuple):
    """One member, as the file has them. The `amounts` are to be added up, and a Decimal is a JSON number."""

    number: int
    user: str
    amounts: tuple[str | Decimal, ...]
    name: str


class Sheet(NamedTuple):
    """A file's rows, not yet checked. With `comma_groups`, `1,000` is a thousand."""

    rows: Iterable[Row]
    amount_column: str
    comma_groups: bool = True
    missing_pages: int = 0
    from_other_server: bool = False
    is_own_export: bool = False


def columns_named(cells: Iterable[str], headers: tuple[str, ...]) -> list[str]:
    """The cells that spell the most preferred of `headers`."""
    known = [(letters, cell) for cell in cells if (letters := _letters(cell[:LONGEST_QUOTED])) in headers]
    best = min((letters for letters, _ in known), key=headers.index, default=None)
    return [cell for letters, cell in known if letters == best]


def only_column(cells: Iterable[str], headers: tuple[str, ...]) -> str | None:
    """The one cell that spells the most preferred of `headers`, if any does. Two are refused."""
    found = columns_named(cells, headers)
    if len(found) > 1:
        raise BadFile(Problem.REPEATED_COLUMN, 0, found[0].strip()[:LONGEST_QUOTED])
    return found[0] if found else None


def no_header(found: Iterable[str]) -> BadFile:
    """The refusal for a file that has these columns, and not the two that are needed."""
    named = (cell.strip()[:LONGEST_QUOTED] for cell in found if cell.strip())
    return BadFile(Problem.NO_HEADER, 0, "", 0, tuple(islice(named, _COLUMNS_QUOTED)))


@lru_cache(maxsize=256)
def _letters(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.lower())
