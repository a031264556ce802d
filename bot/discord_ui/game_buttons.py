"""Which buttons go under a game's message, or under a refusal.

A clock can redraw a game with no press to answer, so this floor must be able to ask. The cogs, which own the buttons,
register a layout for each type of view.
"""

from functools import singledispatch

from bot.discord_ui.controls import Rows
from bot.present.language import Language


@singledispatch
def game_buttons(view: object, language: Language) -> Rows:
    raise LookupError(f"No cog has registered buttons for {type(view).__name__}.")


@singledispatch
def refusal_buttons(refusal: object, language: Language) -> Rows:
    """A way forward from a refusal. Most have none."""
    return []
