"""From the store's SQL and Python's values to what PostgreSQL takes, and back."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from psycopg.pq.abc import PGresult

# The ids of PostgreSQL's built-in types.
_UNKNOWN, _BOOL, _BYTEA, _INT8, _INT2, _INT4, _TEXT, _OID, _FLOAT8, _NUMERIC = 0, 16, 17, 20, 21, 23, 25, 26, 701, 1700

# Quoted text, comments and casts come first, so that nothing in them is taken for a placeholder.
_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|--[^\n]*|::|(?P<placeholder>\?|:[A-Za-z_]\w*)""")


class Translated(NamedTuple):
    """`keys` has the position or the name of the value for $1, $2 and so on."""

    sql: bytes
    keys: tuple[int | str, ...]


@lru_cache(maxsize=2048)
def translate(sql: str) -> Translated:
    keys: list[int | str] = []

    def numbered(token: re.Match[str]) -> str:
        if not token["placeholder"]:
            return token[0]
        key = len(keys) if token[0] == "?" else token[0][1:]
        if key not in keys:
            keys.append(key)
        return f"${keys.index(key) + 1}"

    return Translated(_TOKEN.sub(numbered, sql).encode(), tuple(keys))


def encode(value: object) -> tuple[int, bytes | None]:
    """A value's type and text. Left to guess, PostgreSQL would take the time in `:now + seconds` for an integer."""
    if isinstance(value, int):  # Flags and enums too.
        return _INT8, b"%d" % value
    if value is None:
        return _UNKNOWN, None
    if isinstance(value, str):
        return _TEXT, storable(value).encode(errors="replace")
    if isinstance(value, float):
        return _FLOAT8, b"%r" % (float(value) + 0.0)  # SQLite, too, stores -0.0 as 0.0.
    if isinstance(value, bytes):
        return _BYTEA, b"\\x" + value.hex().encode()
    raise NotImplementedError(f"A {type(value).__name__} cannot be stored.")


def storable(text: str) -> str:
    """PostgreSQL's text cannot hold a NUL."""
    return text.replace("\0", "\N{REPLACEMENT CHARACTER}")


def _number(text: bytes) -> int | float:
    """A sum of integers comes as `numeric`, which must not become a Decimal."""
    return float(text) if b"." in text else int(text)


_DECODERS: dict[int, Callable[[bytes], object]] = {
    **dict.fromkeys((_INT2, _INT4, _INT8, _OID), int),
    _BOOL: lambda text: int(text == b"t"),
    _BYTEA: lambda text: bytes.fromhex(text[2:].decode()),
    _FLOAT8: float,
    _NUMERIC: _number,
}


class Result:
    """A statement's rows, with the types that SQLite would give."""

    def __init__(self, result: PGresult) -> None:
        self.rowcount = result.command_tuples or 0
        self._rows = iter(_rows_of(result))

    def fetchone(self) -> Any:
        return next(self._rows, None)

    def fetchall(self) -> list[Any]:
        return list(self._rows)

    def __iter__(self) -> Iterator[Any]:
        return self._rows


def _rows_of(result: PGresult) -> list[tuple[object, ...]]:
    if not result.ntuples:
        return []
    decoders = [_DECODERS.get(result.ftype(column), bytes.decode) for column in range(result.nfields)]
    rows = []
    for row in range(result.ntuples):
        values = []
        for column, decode in enumerate(decoders):
            text = result.get_value(row, column)
            values.append(None if text is None else decode(text))
        rows.append(tuple(values))
    return rows
