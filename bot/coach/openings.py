"""Every way that a round of `casino` can open, with its chance."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from bot.coach.odds import Position
from bot.coach.unseen import Unseen, without
from bot.core import Mode, Rules
from bot.core.cards import ONE_OF_EACH_VALUE


def openings(rules: Rules, shoe: Unseen) -> Iterator[tuple[Position, float]]:
    """Each two-card hand against each up card, dealt from a shoe of four cards or more."""
    from bot.coach import finite  # NumPy loads slowly, and a stored edge does not need it.

    for up in ONE_OF_EACH_VALUE:
        if not shoe[up.points - 1]:
            continue
        finite.solve_every_hand(finite.Conditions(shoe, rules.dealer_hits_soft_17, up.points))
        for cards in combinations_with_replacement(ONE_OF_EACH_VALUE, 2):
            position = Position(Mode.CASINO, rules, cards, up, unseen=without(shoe, (*cards, up)))
            if chance := deal_chance(shoe, position):
                yield position, chance


def deal_chance(shoe: Unseen, position: Position) -> float:
    """The chance of this up card and these two cards, in either order."""
    first, second = position.cards
    chance = 1.0 if first.points == second.points else 2.0
    for card in (position.up, first, second):
        chance *= shoe[card.points - 1] / sum(shoe)
        shoe = without(shoe, [card])
    return chance
