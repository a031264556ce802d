"""JSON Lines, read as people save them."""

import io
import json
import math
from collections.abc import Callable, Iterator
from typing import IO, Any

from bot.core import InputError, Rules
from bot.core.records import Json, type_of

LONGEST_LINE = 1_000_000
# Our own field names are read in any letter case. Others pass through as they are.
_FIELDS = {
    *("type", "id", "mode", "rules", "cards", "moves", "dealer", "seats", "bet", "insurance", "net", "hands"),
    *("outcome", "hand", "up", "proof", "secret", "commitment", "seeds", "shoe", "gone", "unseen"),
    *Rules.__match_args__,
}


def read(source: IO[bytes]) -> Iterator[tuple[int, Json | InputError]]:
    """Each line that is not blank, by number, as an object or as what is wrong with it."""
    buffered = source if isinstance(source, io.BufferedReader) else io.BufferedReader(source)  # type: ignore[type-var]
    text = io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)), errors="replace")
    number = 0
    while line := text.readline(LONGEST_LINE + 1):
        number += 1
        if len(line.rstrip("\n").encode()) > LONGEST_LINE:
            while line and not line.endswith("\n"):
                line = text.readline(LONGEST_LINE)
            yield number, InputError("The line is longer than 1 MB. Put each record on a line of its own.")
        elif line := line.strip().lstrip("\ufeff"):
            yield number, _parse(line)


def answer_each(source: IO[bytes], answer: Callable[[Json], str]) -> int:
    """Print a line for each line read, going on after an error. Returns the exit status."""
    status = 0
    for number, record in read(source):
        try:
            if isinstance(record, InputError):
                raise record
            line = answer(record)
        except InputError as error:
            line, status = json.dumps({"error": f"Line {number}: {error}"}), 1
        print(line, flush=True)
    return status


def holds_no_round(record: Json) -> bool:
    return type_of(record) in ("player", "tournament")


def _parse(line: str) -> Json | InputError:
    try:
        record = json.loads(line, object_pairs_hook=_object, parse_float=_finite, parse_constant=_finite)
    except json.JSONDecodeError as error:
        return InputError(f"Not JSON ({error.msg}, at column {error.colno}). Write one JSON object a line.")
    except (ValueError, RecursionError):
        return InputError("A number is out of range, or the nesting is too deep.")
    return record if isinstance(record, dict) else InputError("Each line must be one JSON object.")


def _object(pairs: list[tuple[str, Any]]) -> Json:
    fields = {_field_name(key): value for key, value in pairs}
    if isinstance(word := fields.get("double_on"), str):  # The one rule with a word for a value.
        fields["double_on"] = word.strip().lower()
    return fields


def _field_name(key: str) -> str:
    plain = key.strip().lower()
    return plain if plain in _FIELDS else key


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError
    return number
