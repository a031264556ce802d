"""Reading a file of balances: a CSV as a spreadsheet saves it, or another bot's JSON. Nothing is guessed."""

import json
import re

from bot.service.balance_file.balances import BalanceFile, Caveats, checked_balances
from bot.service.balance_file.csv_file import read_csv
from bot.service.balance_file.json_file import read_json
from bot.service.balance_file.problems import MOST_BYTES, MOST_ROWS, BadFile, Problem

__all__ = ["MOST_BYTES", "MOST_ROWS", "BadFile", "BalanceFile", "Caveats", "Problem", "read"]


def read(saved: bytes, *, guild: int, bot_user: int) -> BalanceFile:
    """The balances in a file, for the server `guild`. Raises BadFile."""
    if len(saved) > MOST_BYTES:
        raise BadFile(Problem.TOO_BIG)
    if saved.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadFile(Problem.WORKBOOK)
    text = saved.decode(json.detect_encoding(saved), "replace").lstrip("\ufeff")
    is_json = re.match(r'\s*(\[\s*[{\]]|\{\s*["}])', text)
    return checked_balances(read_json(text, guild) if is_json else read_csv(text), bot_user)
