"""Reading a file of balances: a CSV as a spreadsheet saves it, or another bot's JSON. Nothing is guessed."""

import json
import re

from bot.service.management.balance_file.balances import BalanceFile, Caveats, checked_balances
from bot.service.management.balance_file.csv_file import read_csv
from bot.service.management.balance_file.json_file import read_json
from bot.service.management.balance_file.problems import MOST_BYTES, MOST_ROWS, BadFile, Problem
from bot.service.management.balance_file.rows import Sheet

__all__ = ["MOST_BYTES", "MOST_ROWS", "BadFile", "BalanceFile", "Caveats", "Problem", "read"]

# JSON under a comment or a code fence is still taken for JSON, so that its refusal names that line.
_JSON_START = re.compile(r'(\s*+(//|#|```).*+){0,20}\s*+(\[\s*+[{\]]|\{\s*+["}])')


def read(saved: bytes, *, guild: int, bot_user: int, divisor: int = 1) -> BalanceFile:
    """The balances in a file, for the server `guild`, each divided by `divisor`. Raises BadFile."""
    if len(saved) > MOST_BYTES:
        raise BadFile(Problem.TOO_BIG)
    if saved.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadFile(Problem.WORKBOOK)
    return checked_balances(_sheet(saved, guild), bot_user, divisor)


def _sheet(saved: bytes, guild: int) -> Sheet:
    text = saved.decode(json.detect_encoding(saved), "replace").lstrip("\ufeff")
    if not text or text.isspace():
        raise BadFile(Problem.NO_ROWS)
    return read_json(text, guild) if _JSON_START.match(text) else read_csv(text)
