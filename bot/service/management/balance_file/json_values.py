"""Parsing JSON within a bound on memory, and without losing a key that is given twice."""

import json
import re
from collections import Counter
from typing import Any

from bot.service.management.balance_file.problems import MOST_ROWS, BadFile, Problem

# Parsed JSON can take 80 times its size. These leave room for MOST_ROWS members with six fields each.
_MOST_VALUES = 6 * MOST_ROWS + 20_000
_MOST_CONTAINERS = MOST_ROWS + 20_000
_MOST_ITEMS = MOST_ROWS + 10_000  # In one list or object, and of different keys in all.

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.?)*+"?(?P<colon>\s*+:)?|[{}\[\],]', re.DOTALL)
_SPACE = re.compile(r"\s*")


class RepeatingObject(dict[str, Any]):
    """An object that gives a key more than once. `written_keys` has them all, in order."""

    __slots__ = ("written_keys",)
    written_keys: list[str]


def written_keys(parsed: dict[str, Any]) -> list[str]:
    """An object's keys as the file has them, with any repeats."""
    return parsed.written_keys if isinstance(parsed, RepeatingObject) else list(parsed)


def value_of(parsed: dict[str, Any], key: str) -> Any:
    """The value of a key, or None. A key that is given twice is refused."""
    if isinstance(parsed, RepeatingObject) and parsed.written_keys.count(key) > 1:
        raise BadFile(Problem.REPEATED_COLUMN, 0, key)
    return parsed.get(key)


def documents(text: str) -> list[Any]:
    """Each JSON document in the text. Pages that were saved one after another are several."""
    _check_size(text)
    decoder, found, at = json.JSONDecoder(object_pairs_hook=_object), [], 0
    try:
        while (space := _SPACE.match(text, at)) and space.end() < len(text):
            document, at = decoder.raw_decode(text, space.end())
            if not isinstance(document, dict | list):
                raise json.JSONDecodeError("Extra data", text, at)
            found.append(document)
    except json.JSONDecodeError as error:
        raise BadFile(Problem.BAD_JSON, error.lineno) from None
    except (RecursionError, ValueError):  # Nested too deep, or a number of thousands of digits.
        raise BadFile(Problem.BAD_JSON, 1) from None
    return found


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    parsed = dict(pairs)
    if len(parsed) == len(pairs):
        return parsed
    repeating = RepeatingObject(parsed)
    repeating.written_keys = [key for key, _ in pairs]
    return repeating


def _check_size(text: str) -> None:
    """Count what parsing would build, and stop as soon as it is too much."""
    keys: set[str] = set()
    counts: Counter[str] = Counter()
    open_items = 0  # Of all the lists and objects that have begun and not ended.
    open_items_before: list[int] = []
    for token in _TOKEN.finditer(text):
        mark = text[token.start()]
        if token["colon"]:
            keys.add(token[0])
            mark = ":"
        elif mark == ",":
            open_items += 1
        elif mark in "[{":
            open_items_before.append(open_items)
            mark = "["
        elif mark in "]}":
            if not open_items_before:
                return  # The parser stops here too, and says where.
            open_items = open_items_before.pop()
        counts[mark] += 1
        if open_items > _MOST_ITEMS or len(keys) > _MOST_ITEMS:
            raise BadFile(Problem.TOO_MANY_ROWS)
        if counts[mark] > (_MOST_CONTAINERS if mark == "[" else _MOST_VALUES):
            raise BadFile(Problem.TOO_MUCH_ELSE)
