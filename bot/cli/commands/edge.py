"""`edge`: the house edge of a set of rules."""

import json
import sys

import click

from bot.cli import jsonl
from bot.cli.options import game_options, json_option, warn_of_unused_flags
from bot.cli.rule_summary import summary
from bot.coach.unseen import Unseen, parse_unseen
from bot.core import InputError, Mode, Rules
from bot.core.house_rules import HOUSE_RULES
from bot.core.records import Json
from bot.core.rules import parse_name


@click.command()
@json_option
@click.option("--batch", is_flag=True, help="Read rules and unseen cards as JSON Lines from standard input.")
@game_options
def command(as_json: bool, batch: bool, mode: Mode, rules: Rules) -> int:
    """Show the house edge under best play."""
    if batch:
        warn_of_unused_flags(mode, rules)
        return jsonl.answer_each(sys.stdin.buffer, _answer)
    percent = _percent(mode, rules)
    print(_json(percent) if as_json else _words(percent, mode, rules))
    return 0


def _answer(asked: Json) -> str:
    # Every field is optional, so a rule out of place would get the default game's edge.
    if stray := next((key for key in asked if key in HOUSE_RULES), None):
        raise InputError(f'"{stray}" belongs inside "rules", like {{"rules": {{"decks": 6}}}}.')
    mode = parse_name(Mode, asked.get("mode", "casino"))
    return _json(_percent(mode, Rules.from_json(asked.get("rules")), parse_unseen(asked.get("unseen"))))


def _percent(mode: Mode, rules: Rules, unseen: Unseen | None = None) -> float:
    from bot.coach.edge import calculate_edge, house_edge

    if unseen is None:
        return 100 * house_edge(mode, rules)
    if not mode.game.finite_shoe:
        raise InputError(f"unseen is for casino alone: in {mode} the cards never run down.")
    return 100 * calculate_edge(rules, unseen)


def _json(percent: float) -> str:
    return json.dumps({"house_edge_percent": round(percent, 6) or 0.0})  # Never -0.0.


def _words(percent: float, mode: Mode, rules: Rules) -> str:
    line = f"House edge in {mode}: {percent:.3f}% of the opening bet, with best play."
    if percent < 0:
        line += " That favours the player."
    return f"{line}\n{summary(rules)}" if mode is Mode.CASINO else line
