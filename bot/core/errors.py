"""The core's errors. Each message is one line, fit to show to whoever gave the input."""

import reprlib


class InputError(ValueError):
    """A card, bet, rule or record that makes no sense."""


class IllegalMove(InputError):
    """A real move that the rules do not allow now."""


def quoted(value: object) -> str:
    """Someone's input, made short and single-line for a message."""
    return reprlib.repr(value)
