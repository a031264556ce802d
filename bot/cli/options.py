"""The options that several subcommands share."""

import functools
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click

from bot.core import Mode, Rules
from bot.core.house_rules import HOUSE_RULES, PRESETS, HouseRule

_Command = Callable[..., Any]

_RULE_HELP = {
    "decks": "Decks in the shoe.",
    "dealer_hits_soft_17": "The dealer hits a soft 17.",
    "blackjack_pays": "What a blackjack wins.",
    "double_after_split": "A split hand may double.",
    "surrender": "A hand may be given up for half its bet, after the peek.",
    "double_on": "Double on any two cards, or on these hard totals alone.",
    "resplit_aces": "A split ace that draws an ace may split again.",
    "peek": "The dealer checks for blackjack before you play. With no peek there is no surrender.",
}


def _rule_option(rule: HouseRule) -> Callable[[_Command], _Command]:
    """A flag that is left out is None, so that one which names the default still overrides a preset."""
    flag = rule.name.replace("_", "-")
    usual = ("on" if rule.default else "off") if rule.is_switch else rule.default
    words = f"{_RULE_HELP[rule.name]}  [default: {usual}]"
    if rule.is_switch:
        return click.option(f"--{flag}/--no-{flag}", default=None, help=words)
    if rule.is_number:
        return click.option(f"--{flag}", type=click.IntRange(rule.values[0], rule.values[-1]), help=words)
    return click.option(f"--{flag}", type=click.Choice(rule.values, case_sensitive=False), help=words)


_RULE_OPTIONS = (
    click.option(
        "--preset",
        type=click.Choice(list(PRESETS), case_sensitive=False),
        default="strip",
        help="A casino's rules, in place of the defaults below. A flag that you give overrides it.",
    ),
    *(_rule_option(rule) for rule in HOUSE_RULES.values()),
)

source_argument = click.argument("source", metavar="[FILE]", type=click.File("rb"), default="-")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def rule_options(command: _Command) -> _Command:
    """Gives a command `rules`."""

    @functools.wraps(command)
    def with_rules(preset: str, **options: Any) -> Any:
        given = {name: value for name in HOUSE_RULES if (value := options.pop(name)) is not None}
        return command(rules=replace(PRESETS[preset], **given), **options)

    wrapped: _Command = with_rules
    for option in reversed(_RULE_OPTIONS):
        wrapped = option(wrapped)
    return wrapped


def game_options(command: _Command) -> _Command:
    """Gives a command `mode` and `rules`."""
    mode_option = click.option(
        "--mode",
        type=click.Choice([each.value for each in Mode], case_sensitive=False),
        default="casino",
        callback=lambda _context, _option, name: Mode(name),
        help="The game. House rules matter in casino alone.  [default: casino]",
    )
    return mode_option(rule_options(command))


def warn_of_unused_flags(mode: Mode, rules: Rules) -> None:
    """Warn that --batch ignores the flags. Its answers would otherwise pass for those of the flags."""
    if (mode, rules) != (Mode.CASINO, Rules()):
        print(
            '--batch ignores --mode and the house-rule flags. Give each line its "mode" and "rules".', file=sys.stderr
        )
