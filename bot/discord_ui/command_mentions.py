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
_ids_in_embeds: dict[str, int] = {}


def remember(registered: Iterable[app_commands.AppCommand], *, in_embeds: bool) -> None:
    """Note the ids of our commands. Discord draws a link in an embed too, but the demo's page only in plain text."""
    _ids.update({each.name: each.id for each in registered})
    _ids_in_embeds.update(_ids if in_embeds else {})


def forget() -> None:
    """Drop the ids, when the bot closes."""
    _ids.clear()
    _ids_in_embeds.clear()


def tappable(text: str, *, in_embed: bool = False) -> str:
    """The text with a link for each command. One whose id is not known stays as it was written."""
    ids = _ids_in_embeds if in_embed else _ids

    def link(named: re.Match[str]) -> str:
        if named["group"] not in ids:
            return named[0]
        mention = f"</{named['group']} {named['command']}:{ids[named['group']]}>"
        return f"{mention} `{named['options']}`" if named["options"] else mention

    return _NAMED.sub(link, text) if "`/" in text else text
