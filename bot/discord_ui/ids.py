"""Component ids, `bj:action:value:...`. An id holds all that its press needs, so it outlives a restart."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from bot.service.refusals import OutdatedButton

Reader = Callable[[str], Any]

_NUMBER = re.compile("-1|[0-9]{1,19}")


def make(action: str, *values: object) -> str:
    return ":".join(("bj", action, *map(str, values)))


def action_of(custom_id: str) -> str:
    prefix, _, rest = custom_id.partition(":")
    return rest.partition(":")[0] if prefix == "bj" else ""


def values_of(custom_id: str, readers: Sequence[Reader]) -> list[Any]:
    try:
        return [read(text) for read, text in zip(readers, custom_id.split(":", len(readers) + 1)[2:], strict=True)]
    except ValueError:
        raise OutdatedButton from None


def number(text: str) -> int:
    """An id or a step, within what SQLite can hold."""
    if not _NUMBER.fullmatch(text) or int(text) >= 2**63:
        raise ValueError
    return int(text)


def page(text: str) -> int:
    return max(0, min(number(text), 1_000_000))
