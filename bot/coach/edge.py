"""The house edge under best play, from a fresh shoe and with no insurance."""

import itertools
import json
from functools import lru_cache
from importlib import resources

from bot.coach import infinite
from bot.coach.odds import Position, move_values
from bot.core import Mode, Rules
from bot.core.cards import DECK, shoe_counts


def house_edge(mode: Mode, rules: Rules) -> float:
    """The share of the opening bet that the house keeps on average. Negative favours the player."""
    return _casino_edges()[edge_key(rules)] if mode.game.finite_shoe else -infinite.game_value(mode)


def edge_key(rules: Rules) -> str:
    return " ".join(f"{name}={value}" for name, value in rules.to_json().items())


@lru_cache(maxsize=1)
def _casino_edges() -> dict[str, float]:
    """`calculate_edge` for every rule set, stored by scripts/house_edges.py."""
    return dict(json.loads(resources.files("bot.coach").joinpath("house_edges.json").read_bytes()))


def calculate_edge(rules: Rules) -> float:
    expected = 0.0
    for up, first, second in itertools.product(DECK[:10], repeat=3):
        chance, left = 1.0, shoe_counts(rules.decks)
        for card in (up, first, second):
            chance *= left[card.points] / sum(left.values())
            left[card.points] -= 1
        position = Position(Mode.CASINO, rules, (first, second), up)
        blackjack = left[11 - up.points] / sum(left.values()) if up.points in (1, 10) else 0.0
        against_blackjack = 0 if position.total == 21 else -1
        expected += chance * (blackjack * against_blackjack + (1 - blackjack) * max(move_values(position).values()))
    return -expected
