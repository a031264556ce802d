"""Which buttons go under a game's message.

A clock can redraw a game with no press to answer, so this floor must be able to ask. The cogs, which own the buttons,
register a layout for each type of view.
"""

from functools import singledispatch

from bot.discord_ui.controls import Rows
from bot.present.language import Language


@singledispatch
def game_buttons(view: object, language: Language) -> Rows:
    raise LookupError(f"No cog has registered buttons for {type(view).__name__}.")
