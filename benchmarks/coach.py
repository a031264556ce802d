"""The coach on fresh and dealt shoes against a plain memoised recursion, then charts and edges."""

import random
from itertools import combinations_with_replacement
from statistics import median

from benchmarks.timing import milliseconds
from bot.coach import dealer, draws, finite, odds, splits
from bot.coach.chart import chart
from bot.coach.edge import calculate_edge, every_rule_set, house_edge
from bot.coach.odds import Position, move_values
from bot.coach.unseen import fresh_shoe, unseen_after, without
from bot.core import Mode, Rules
from bot.core.cards import DECK
from bot.core.house_rules import PRESETS
from bot.core.shuffling import cut_card
from tests.coach.plain import plain_values

SAMPLE_EVERY = 7


def clear_caches() -> None:
    chart.cache_clear()
    for module in (dealer, draws, finite, odds, splits):
        for each in vars(module).values():
            if hasattr(each, "cache_clear"):
                each.cache_clear()


def cold(position: Position) -> float:
    clear_caches()
    return milliseconds(move_values, position)


def plain(position: Position) -> float:
    shoe = position.unseen or without(fresh_shoe(position.rules.decks), (*position.cards, position.up))
    return milliseconds(plain_values, [card.points for card in position.cards], position.up.points, shoe, False)


def on_dealt_shoe(position: Position, dice: random.Random) -> Position:
    decks, seen = position.rules.decks, [*position.cards, position.up]
    rest = list(DECK) * decks
    for card in seen:
        rest.remove(card)
    gone = dice.sample(rest, dice.randrange(1, cut_card(decks)))
    return Position(Mode.CASINO, position.rules, position.cards, position.up, unseen=unseen_after(decks, seen + gone))


def measure(name: str, positions: list[Position]) -> None:
    colds, warms = zip(*((cold(each), milliseconds(move_values, each)) for each in positions), strict=True)
    print(f"{name}, {len(positions)} positions: cold median {median(colds):.1f} ms, worst {max(colds):.0f} ms")
    print(f"  Warm: median {median(warms):.4f} ms")
    plains = [plain(each) for each in positions[::SAMPLE_EVERY]]
    print(f"  Plain recursion, on a sample and with no splits: median {median(plains):.0f} ms, worst {max(plains):.0f}")
    print(f"  Ratio of medians on that sample: 1/{median(plains) / median(colds[::SAMPLE_EVERY]):.0f}")


if __name__ == "__main__":
    hands = combinations_with_replacement(DECK[:10], 2)
    fresh = [
        each for hand in hands for up in DECK[:10] if (each := Position(Mode.CASINO, Rules(), hand, up)).total < 21
    ]
    measure("Fresh shoe", fresh)
    shuffler = random.Random(1)
    measure("Dealt shoe", [on_dealt_shoe(each, shuffler) for each in fresh])

    for preset, rules in PRESETS.items():
        clear_caches()
        print(f"Chart, {preset}: cold {milliseconds(chart, rules):.0f} ms, warm {milliseconds(chart, rules):.4f} ms")
    clear_caches()
    print(f"Edge of a dealt shoe: cold {milliseconds(calculate_edge, Rules(), fresh_shoe(3)):.0f} ms")
    stored = [milliseconds(house_edge, Mode.CASINO, rules) for rules in every_rule_set()]
    print(f"Stored edge, {len(stored)} rule sets: first {stored[0]:.1f} ms, median {median(stored):.4f} ms")
