"""Turning the commands that a message names into ones that can be tapped.

Presenters write a command as code, like `/blackjack start`. Discord makes a link of `</blackjack start:ID>`, where the
id is the one that it gave the top-level command. A process runs one application, so the ids are kept here.
"""

import re
from collections.abc import Iterable

from discord import app_commands

# Options stay as code after the link. A backslash in front means that a user typed the backtick.
_NAMED = re.compile(r"(?<!\\)`/(?P<group>[a-z-]+) (?P<command>[a-z-]+)(?: (?P<options>[^`\n]+))?`")
_ids: dict[str, int] = {}


def remember(registered: Iterable[app_commands.AppCommand]) -> None:
    """Note the ids of our commands, as Discord has them."""
    _ids.update({each.name: each.id for each in registered})


def forget() -> None:
    """For when the bot closes."""
    _ids.clear()


def tappable(text: str) -> str:
    """The text with a link for each command. One whose id is not known stays as it was written."""
    return _NAMED.sub(_link, text) if "`/" in text else text


def _link(named: re.Match[str]) -> str:
    if named["group"] not in _ids:
        return named[0]
    link = f"</{named['group']} {named['command']}:{_ids[named['group']]}>"
    return f"{link} `{named['options']}`" if named["options"] else link
