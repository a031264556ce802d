"""A tournament's rules: its limits, its places and its prizes."""

from collections.abc import Sequence

from bot.core.chips import in_tenths

ENTRANTS = range(2, 101)
HANDS, USUAL_HANDS = range(3, 51), 10
MINUTES, USUAL_MINUTES = range(2, 61), 10
SIGN_UP_SECONDS = 600
# Game night's sign-up, what it still gets after an outage, and how late is too late.
NIGHT_SIGN_UP_SECONDS, NIGHT_SHORTEST_SIGN_UP_SECONDS, NIGHT_LATEST_SECONDS = 1_800, 120, 600
SHORTEST_PATIENCE_SECONDS = 60
STARTING_STACK, MIN_BET, MAX_BET = 1_000, 50, 500
CUP_HANDS, CUP_STACK = 25, 2_000  # The weekly cup is played for the smallest bet.

THREE_PRIZES_FROM = 5
THREE_PRIZES_PERCENT = (50, 30, 20)


def final_sum(stack_tenths: int, hands_not_dealt: int) -> int:
    """What places go by. Each hand that was not dealt costs the smallest bet, so it can be below 0."""
    return stack_tenths - hands_not_dealt * in_tenths(MIN_BET)


def patience_seconds(minutes: int, *, entered: int, finished: int, begun: int) -> int | None:
    """How long those who have finished wait, with no sign of the others. `begun` includes the `finished`.

    None while most have yet to finish. It is longer if anyone stopped halfway, or if ending would call it off.
    """
    if not finished or 2 * finished < entered:
        return None
    wait = max(SHORTEST_PATIENCE_SECONDS, minutes * 60 // 10)
    return wait if begun == finished and begun in ENTRANTS else 2 * wait


def places(sums: Sequence[int]) -> list[int]:
    """Each sum's place. Equal sums share one."""
    ranked = sorted(sums, reverse=True)
    return [ranked.index(each) + 1 for each in sums]


def prize_ladder(placed: int, pool_tenths: int) -> list[int]:
    """The prizes in tenths, from first place down."""
    percents = THREE_PRIZES_PERCENT if placed >= THREE_PRIZES_FROM else (100,)
    return [pool_tenths * percent // 100 for percent in percents]


def prizes(sums: Sequence[int], pool_tenths: int) -> list[int]:
    """Each sum's prize in tenths, in order of entry. Those who share a place share the prizes that they fill."""
    ladder, placed, won = prize_ladder(len(sums), pool_tenths), places(sums), [0] * len(sums)
    for place in set(placed):
        sharing = [entrant for entrant, each in enumerate(placed) if each == place]
        share, odd = divmod(sum(ladder[place - 1 : place - 1 + len(sharing)]), len(sharing))
        for entrant in sharing:
            won[entrant] = share
        won[sharing[0]] += odd
    return won
