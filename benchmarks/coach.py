"""The coach on every two-card hand, against a plain memoised recursion."""

from itertools import combinations_with_replacement
from statistics import median

from benchmarks.timing import milliseconds
from bot.coach import dealer, finite
from bot.coach.odds import Position, move_values
from bot.core import Mode, Rules
from bot.core.cards import DECK
from tests.coach.plain import plain_values


def cold(position: Position) -> float:
    for cache in (finite.plain_values, finite.split_value, finite._table, finite._draws, dealer._finishes):
        cache.cache_clear()
    return milliseconds(move_values, position)


if __name__ == "__main__":
    hands = combinations_with_replacement(DECK[:10], 2)
    positions = [
        each for hand in hands for up in DECK[:10] if (each := Position(Mode.CASINO, Rules(), hand, up)).total < 21
    ]
    colds, warms = zip(*((cold(each), milliseconds(move_values, each)) for each in positions), strict=True)
    print(f"Coach, {len(positions)} positions: cold median {median(colds):.1f} ms, worst {max(colds):.0f} ms")
    print(f"Warm: median {median(warms):.4f} ms")
    sample = positions[::7]
    plain = [
        milliseconds(plain_values, [card.points for card in each.cards], each.up.points, 6, False) for each in sample
    ]
    print(
        f"Plain recursion, every 7th position and no splits: median {median(plain):.0f} ms, worst {max(plain):.0f} ms"
    )
    print(f"Ratio of medians on those: 1/{median(plain) / median(colds[::7]):.0f}")
