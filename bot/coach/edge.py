"""The house edge under best play, with no insurance."""

import itertools
import json
from collections.abc import Iterator
from functools import lru_cache
from importlib import resources

from bot.coach import infinite
from bot.coach.odds import blackjack_chance, move_values
from bot.coach.openings import openings
from bot.coach.unseen import Unseen, check_unseen, fresh_shoe, with_further_deck
from bot.core import Mode, Rules
from bot.core.house_rules import HOUSE_RULES

STORED_UNIT = 1e-9
_CARDS_IN_A_DEAL = 4


def house_edge(mode: Mode, rules: Rules) -> float:
    """The share of the opening bet that the house keeps, from a fresh shoe. Negative favours the player."""
    if not mode.game.finite_shoe:
        return -infinite.game_value(mode)
    place = 0
    for name, rule in HOUSE_RULES.items():
        place = place * len(rule.values) + rule.values.index(getattr(rules, name))
    return _stored_edges()[place] * STORED_UNIT


def every_rule_set() -> Iterator[Rules]:
    """Every set of house rules, in the order of the stored edges: the last rule changes fastest."""
    return itertools.starmap(Rules, itertools.product(*(rule.values for rule in HOUSE_RULES.values())))


@lru_cache(maxsize=1)
def _stored_edges() -> list[int]:
    """`calculate_edge` for every rule set, stored by scripts/house_edges.py."""
    return list(json.loads(resources.files("bot.coach").joinpath("house_edges.json").read_bytes()))


def calculate_edge(rules: Rules, unseen: Unseen | None = None) -> float:
    """The edge of a round dealt from these cards, or from a fresh shoe. Raises InputError for impossible counts."""
    shoe = fresh_shoe(rules.decks) if unseen is None else tuple(unseen)
    check_unseen(shoe, rules.decks)
    if sum(shoe) < _CARDS_IN_A_DEAL:
        shoe = with_further_deck(shoe)
    expected = 0.0
    for position, chance in openings(rules, shoe):
        value = max(move_values(position).values())
        if rules.peek:
            blackjack = blackjack_chance(position.up, position.unseen or shoe)
            against_blackjack = 0 if position.total == 21 else -1
            value = blackjack * against_blackjack + (1 - blackjack) * value
        expected += chance * value
    return -expected
