"""How long Hi-Lo indexes take to calculate, and how often the coach marks a counter's first decision wrong."""

import math
import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence

from bot.coach.cells import Cell
from bot.coach.chart import chart
from bot.coach.counting import Count
from bot.coach.indexes import Index, indexes
from bot.coach.odds import EQUAL, Position, move_values
from bot.coach.review import judge
from bot.coach.unseen import unseen_after
from bot.core import Mode, Move, Rules
from bot.core.cards import DECK
from bot.core.decisions import Actor, Decision
from bot.core.shuffling import cut_card

_DECISIONS = 2_000


def first_decisions(rules: Rules) -> Iterator[Position]:
    """Opening hands from anywhere before the cut card."""
    dice, shoe = random.Random(1), list(DECK) * rules.decks
    while True:
        first, second, up, *gone = seen = dice.sample(shoe, 3 + dice.randrange(cut_card(rules.decks)))
        position = Position(
            Mode.CASINO, rules, (first, second), up, unseen=unseen_after(rules.decks, seen), just_shuffled=not gone
        )
        if position.total < 21:
            yield position


def counters_move(position: Position, known: Sequence[Index]) -> Move:
    """The chart's move, unless one of these indexes says otherwise. Surrender comes first."""
    assert position.unseen
    true, strategy, allowed = math.floor(Count.of(position.unseen).true), chart(position.rules), move_values(position)
    surrenders = strategy.move(position, allowed) is Move.SURRENDER
    move = strategy.move(position, set(allowed) - {Move.SURRENDER})
    for index in sorted(known, key=lambda index: abs(index.count)):
        if index.cell == Cell.of(position) and index.move_at(true) is index.departure:
            if index.is_surrender:
                surrenders = index.departure is Move.SURRENDER
            else:
                move = index.departure
    return Move.SURRENDER if surrenders else move


def main() -> None:
    for decks in (6, 2):
        rules, began = Rules(decks=decks), time.process_time()
        found = indexes(rules)
        print(f"{decks} decks: {len(found.plays)} indexes in {time.process_time() - began:.1f} s")
        players = {"every index": found.plays, "those shown": found.most_valuable, "the chart alone": ()}
        wrong, inexact = Counter[str](), Counter[str]()
        for position, _ in zip(first_decisions(rules), range(_DECISIONS), strict=False):
            for name, known in players.items():
                verdict = judge(position, Decision(0, counters_move(position, known), Actor.PLAYER), teach=False)
                wrong[name] += not verdict.right
                inexact[name] += verdict.cost > EQUAL
        for name in players:
            shares = wrong[name] / _DECISIONS, inexact[name] / _DECISIONS
            print("  playing {}: {:.2%} marked wrong, {:.2%} not the exact cards' best".format(name, *shares))


if __name__ == "__main__":
    main()
