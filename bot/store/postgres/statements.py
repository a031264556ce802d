"""Makes psycopg take the store's SQL as it is written for SQLite, and give back the types that SQLite would."""

import re
from functools import lru_cache
from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import AdaptersMap, Loader
from psycopg.types.numeric import Int8Dumper
from psycopg.types.string import StrDumper

# Quoted text, comments and casts come first, so that nothing in them is taken for a placeholder.
_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|--[^\n]*|::|(?P<placeholder>\?|:[A-Za-z_]\w*)""")


def bind(sql: str, values: Any) -> tuple[bytes, list[object]]:
    """A statement and its values, ready for a psycopg `RawCursor`."""
    text, keys = translate(sql)
    return text, [_plain(values[key]) for key in keys]


@lru_cache(maxsize=2048)
def translate(sql: str) -> tuple[bytes, tuple[int | str, ...]]:
    """The SQL with $1, $2 and so on for `?` and `:name`, and the position or the name of each one's value."""
    keys: list[int | str] = []

    def numbered(token: re.Match[str]) -> str:
        if not token["placeholder"]:
            return token[0]
        key = len(keys) if token[0] == "?" else token[0][1:]
        if key not in keys:
            keys.append(key)
        return f"${keys.index(key) + 1}"

    return _TOKEN.sub(numbered, sql).encode(), tuple(keys)


def storable(text: str) -> str:
    """The text without what PostgreSQL cannot hold: a NUL, or half of a surrogate pair."""
    return text.replace("\0", "\N{REPLACEMENT CHARACTER}").encode(errors="replace").decode()


def _plain(value: object) -> object:
    if isinstance(value, int):  # Flags and enums too.
        return int(value)
    if isinstance(value, str):
        return storable(value)
    if isinstance(value, float):
        return float(value) + 0.0  # SQLite, too, stores -0.0 as 0.0.
    return value


class _NumberLoader(Loader):
    """Reads `numeric`, the type of a sum of integers, as an int or a float and not as a Decimal."""

    def load(self, data: Buffer) -> int | float:
        text = bytes(data)
        return float(text) if b"." in text else int(text)


class _FlagLoader(Loader):
    """Reads `boolean` as 0 or 1."""

    def load(self, data: Buffer) -> int:
        return int(data == b"t")


ADAPTERS = AdaptersMap(psycopg.adapters)
ADAPTERS.register_dumper(int, Int8Dumper)  # Else a small value is a smallint, and arithmetic on it overflows.
ADAPTERS.register_dumper(str, StrDumper)
ADAPTERS.register_loader("numeric", _NumberLoader)
ADAPTERS.register_loader("bool", _FlagLoader)
