"""Buttons, menus and forms, and how a press finds its handler.

A handler declares its own action with `@action("name")`. A button's id is `bj:name:value:...`, and holds all that the
handler needs, so it keeps working after a restart. The values are read back by the handler's own annotations.
"""

import inspect
import re
from collections.abc import Awaitable, Callable
from enum import Enum, IntEnum
from typing import Annotated, Any, Concatenate, Generic, ParamSpec, get_args, get_origin, get_type_hints

from bot.discord_ui.double_taps import DoubleTaps
from bot.discord_ui.reply import Reply
from bot.service.refusals import OutdatedButton, Refusal
from bot.store import StoreUnavailable

P = ParamSpec("P")
PREFIX = "bj:"
_LONGEST_ID = 100
_NUMBER = re.compile("-?[0-9]{1,19}")


def _read_number(text: str) -> int:
    if not _NUMBER.fullmatch(text) or abs(int(text)) >= 2**63:  # No database could hold it.
        raise ValueError(text)
    return int(text)


# For a handler's parameter that counts pages, from 0.
PageNumber = Annotated[int, lambda text: max(0, min(_read_number(text), 1_000_000))]


class Action(Generic[P]):
    """A handler, with the name that its buttons carry. Call it as you would the handler."""

    def __init__(self, name: str, handler: Callable[Concatenate[Reply, P], Awaitable[None]], single_tap: bool) -> None:
        self.name, self.handler, self.single_tap = name, handler, single_tap
        self._signature = inspect.signature(handler)
        types = get_type_hints(handler, include_extras=True)
        self._readers = [_reader_for(types[parameter]) for parameter in list(self._signature.parameters)[1:]]

    async def __call__(self, reply: Reply, /, *values: P.args, **named: P.kwargs) -> None:
        await self.handler(reply, *values, **named)

    def id(self, *values: P.args, **named: P.kwargs) -> str:
        """The `custom_id` of a button, menu or form that calls the handler with these values."""
        given: tuple[object, ...] = values
        if named or len(given) != len(self._readers):
            bound = self._signature.bind(None, *values, **named)
            bound.apply_defaults()
            given = bound.args[1:]
        texts = [str(each.value if isinstance(each, Enum) else each) for each in given]
        custom_id = PREFIX + ":".join([self.name, *texts])
        if len(custom_id) > _LONGEST_ID or any(":" in text for text in texts[:-1]):
            raise ValueError(f"An id has {_LONGEST_ID} characters at most, and a colon only in its last value.")
        return custom_id

    def values_in(self, custom_id: str) -> list[Any]:
        texts = custom_id.split(":", len(self._readers) + 1)[2:]
        try:
            return [read(text) for read, text in zip(self._readers, texts, strict=True)]
        except ValueError:
            raise OutdatedButton from None


ACTIONS: dict[str, Action[...]] = {}


def action(
    name: str, *, single_tap: bool = False
) -> Callable[[Callable[Concatenate[Reply, P], Awaitable[None]]], Action[P]]:
    """Declare a handler for a button, menu or form. After the `Reply`, it may take ints, strings and enums.

    Give `single_tap` for a move, a deal or an answer: the second tap of a double tap then changes nothing.
    Open games carry these names in their buttons, so keep a name once it has been released.
    """

    def declare(handler: Callable[Concatenate[Reply, P], Awaitable[None]]) -> Action[P]:
        # discord.py imports an extension again when it reloads it.
        if name in ACTIONS and _full_name(ACTIONS[name].handler) != _full_name(handler):
            raise ValueError(f"{_full_name(ACTIONS[name].handler)} already handles the action {name!r}.")
        ACTIONS[name] = declared = Action(name, handler, single_tap)
        return declared

    return declare


async def route(reply: Reply, taps: DoubleTaps) -> None:
    """Call the handler of whatever was pressed."""
    name = reply.custom_id.removeprefix(PREFIX).partition(":")[0]
    if not reply.custom_id.startswith(PREFIX) or (found := ACTIONS.get(name)) is None:
        raise OutdatedButton
    values, user, message = found.values_in(reply.custom_id), reply.caller.user, reply.caller.message or 0
    if not found.single_tap:
        await found(reply, *values)
    elif taps.count(user, message, reply.interaction.created_at.timestamp()):
        try:
            await found(reply, *values)
        except (Refusal, StoreUnavailable):
            taps.forget(user, message)
            raise
    else:
        await reply.acknowledge()


def _reader_for(kind: Any) -> Callable[[str], Any]:
    if get_origin(kind) is Annotated:
        reader: Callable[[str], Any] = get_args(kind)[1]
        return reader
    if kind is int:
        return _read_number
    if kind is str:
        return str
    if inspect.isclass(kind) and issubclass(kind, IntEnum):
        return lambda text: kind(_read_number(text))
    if inspect.isclass(kind) and issubclass(kind, Enum) and issubclass(kind, str):
        return kind
    raise TypeError(f"A button cannot carry a {kind}. Use int, str, an IntEnum or a StrEnum.")


def _full_name(handler: Callable[..., object]) -> str:
    return f"{handler.__module__}.{handler.__qualname__}"
