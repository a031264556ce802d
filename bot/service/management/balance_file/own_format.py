"""The CSV that `export` writes: safe to open in a spreadsheet, and read back by `import` to the same balances."""

import csv
import io
import re
from collections.abc import Iterable

from bot.core.chips import chips_json
from bot.store.balance_export import Holding

# `chips` is last, since a cell such as 800 before one such as 150 could be the amount 800,150.
COLUMNS = ("user_id", "name", "wins", "losses", "ties", "winnings", "in_play", "chips")
# Without the byte order mark, Excel reads names in the system's own encoding.
HEADER = f"{','.join(COLUMNS)}\r\n".encode("utf-8-sig")
# A spreadsheet keeps what follows this as text. It would round an id to 15 digits.
AS_TEXT = "'"

# Where a spreadsheet could see a formula, or a name could turn into a number or a date. A semicolon counts as a
# cell's start, since it is the separator in much of Europe.
_NOT_TAKEN_AS_TEXT = r"""(?=[\s"']*[-=+@－＝＋＠]|[\s"']*\d[\d\W]*(?:[eE]\W?\d+)?$)"""
_UNGUARDED = re.compile(f"(^|;){_NOT_TAKEN_AS_TEXT}")
_GUARDED = re.compile(f"(^|;){AS_TEXT}{_NOT_TAKEN_AS_TEXT}")
_SPACES_AND_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def lines(holdings: Iterable[Holding]) -> bytes:
    """A row for each player, to go under the HEADER."""
    text = io.StringIO()
    csv.writer(text).writerows(
        (
            f"{AS_TEXT}{each.user}",
            guarded(each.name),
            each.wins,
            each.losses,
            each.ties,
            chips_json(each.net_tenths),
            chips_json(each.in_play_tenths),
            chips_json(each.chips_tenths),
        )
        for each in holdings
    )
    return text.getvalue().encode(errors="replace")


def guarded(name: str) -> str:
    """A name on one line, marked so that a spreadsheet leaves it as text."""
    if name[:1].isalpha() and name.isprintable() and ";" not in name:  # Most are, and this is far quicker.
        return name
    return _UNGUARDED.sub(rf"\1{AS_TEXT}", _SPACES_AND_CONTROLS.sub(" ", name).strip())


def unguarded(cell: str) -> str:
    """The name that `guarded` was given."""
    return _GUARDED.sub(r"\1", cell)
