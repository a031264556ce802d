"""`play`: the game in a terminal."""

import click

from bot.cli.options import game_options
from bot.core import Mode, Rules
from bot.core.rules import LIMITS


@click.command()
@click.option("--bet", help="The first bet, so that the first hand is dealt at once.")
@click.option("--limit", type=click.IntRange(LIMITS[0], LIMITS[-1]), help="Let every hand play itself by this limit.")
@click.option("--seed", type=int, help="The same seed deals the same cards.")
@game_options
def command(bet: str | None, limit: int | None, seed: int | None, mode: Mode, rules: Rules) -> None:
    """Play in the terminal. Nothing is saved."""
    from bot.cli.terminal import TerminalGame

    TerminalGame(mode, rules, limit, seed).run(bet)
