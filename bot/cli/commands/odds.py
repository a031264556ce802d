"""`odds`: the exact value of each move of a hand."""

import json
import re
import sys

import click

from bot.cli import jsonl
from bot.cli.options import game_options, warn_of_unused_flags
from bot.coach.odds import Position, best_move, bust_chance, move_values
from bot.coach.unseen import parse_unseen
from bot.core import Card, Mode, Rules
from bot.core.cards import RANKS
from bot.core.records import Json, listed, required
from bot.core.rules import parse_name


@click.command()
@click.argument("cards", metavar="HAND UP", nargs=-1)
@click.option("--batch", is_flag=True, help="Read positions as JSON Lines from standard input.")
@game_options
def command(cards: tuple[str, ...], batch: bool, mode: Mode, rules: Rules) -> int:
    """Show the exact value of each move. For example: odds 10S,6H KD."""
    names = re.findall(r"[^\s,+]+", " ".join(cards))
    if batch == bool(names):
        raise click.UsageError("Give a hand and the dealer's up card, like `odds 10S,6H KD`, or else --batch.")
    if batch:
        warn_of_unused_flags(mode, rules)
        return jsonl.answer_each(sys.stdin.buffer, _answer)
    *hand, up = (_card(mode, name) for name in names)
    _show(Position(mode, rules, tuple(hand), up))
    return 0


def _card(mode: Mode, name: str) -> Card:
    """Read a card. Suits do not change the odds, so here they may be left out."""
    return mode.card(name + "S" if mode.game.has_suits and name.upper() in RANKS else name)


def _answer(asked: Json) -> str:
    mode = parse_name(Mode, asked.get("mode", "casino"))
    hand = tuple(map(mode.card, listed(asked, "hand")))
    rules, up = Rules.from_json(asked.get("rules")), mode.card(required(asked, "up"))
    position = Position(mode, rules, hand, up, unseen=parse_unseen(asked.get("unseen")))
    position.check()
    values = move_values(position)
    fields = [f'"{move}": {value:.10f}' for move, value in values.items()]
    fields.append(f'"best": {json.dumps(best_move(values))}')
    return "{" + ", ".join(fields) + "}"


def _show(position: Position) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    position.check()
    values = move_values(position)
    table = Table("Move", Column("Net per bet", justify="right"), Column("Cost", justify="right"), box=box.SIMPLE_HEAD)
    best = max(values.values())
    for move, value in sorted(values.items(), key=lambda item: -item[1]):
        table.add_row(
            move,
            f"{value:+.7f}",
            f"{best - value:.4f}" if value < best else "best",
            style="bold" if value == best else "",
        )
    console = Console(highlight=False)
    console.print(
        f"{', '.join(card.rank for card in position.cards)} ({position.total}) against {position.up.rank}, "
        f"in {position.mode}"
    )
    console.print(table)
    if position.total < 21:
        console.print(f"Chance of busting if you hit: {bust_chance(position):.1%}")
