"""The house rules as menus, for a server's rules or a player's own.

`id_of` gives a menu's id from its key: a rule's name, or "preset". Read what is picked with `settings.changed_rules`.
"""

from collections.abc import Callable, Iterable

from bot.core import Rules
from bot.discord_ui.controls import Rows, menu
from bot.present.language import Language
from bot.present.rule_choices import custom_rules, preset_choices, rule_choices


def preset_menu(rules: Rules, language: Language, id_of: Callable[[str], str]) -> Rows:
    """One row, with the presets."""
    return [[menu(id_of("preset"), preset_choices(rules, language), custom_rules(language))]]


def rule_menus(names: Iterable[str], rules: Rules, language: Language, id_of: Callable[[str], str]) -> Rows:
    """A row for each of `DEALER_RULES` or `MOVE_RULES`. With no peek there is no surrender to choose."""
    shown = (name for name in names if name != "surrender" or rules.peek)
    return [[menu(id_of(name), rule_choices(name, rules, language))] for name in shown]
