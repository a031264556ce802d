"""The limits on a file of balances, and what can be wrong with one."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.service.refusals import Refusal

MOST_ROWS = 100_000
MOST_BYTES = 10 * 2**20


class Problem(Enum):
    """Why a file is refused."""

    TOO_BIG = auto()
    TOO_MANY_ROWS = auto()
    TOO_MUCH_ELSE = auto()
    WORKBOOK = auto()
    BAD_JSON = auto()
    BAD_CSV = auto()
    NO_HEADER = auto()
    REPEATED_COLUMN = auto()
    OTHER_SERVERS = auto()
    NO_ROWS = auto()
    EXTRA_CELLS = auto()
    MAYBE_SPLIT_AMOUNT = auto()
    BAD_ID = auto()
    ROUNDED_ID = auto()
    SHORT_ID = auto()
    BOTS_OWN_ID = auto()
    REPEATED_ID = auto()
    BAD_AMOUNT = auto()
    AMBIGUOUS_AMOUNT = auto()


@dataclass(eq=False)
class BadFile(Refusal):
    """A file that cannot be imported. Give the fields by position, so that it can be pickled.

    Rows count from 1, as a spreadsheet shows them, and in JSON a row is a member. `columns` are those that were found.
    """

    problem: Problem
    row: int = 0
    cell: str = ""
    earlier_row: int = 0
    columns: tuple[str, ...] = ()
