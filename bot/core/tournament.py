"""A tournament's rules: its limits, its places and its prizes."""

from collections.abc import Sequence

ENTRANTS = range(2, 101)
HANDS, USUAL_HANDS = range(3, 51), 10
MINUTES, USUAL_MINUTES = range(2, 61), 10
SIGN_UP_SECONDS = 600
STARTING_STACK, MIN_BET, MAX_BET = 1_000, 50, 500

THREE_PRIZES_FROM = 5
THREE_PRIZES_PERCENT = (50, 30, 20)


def final_stack(stack_tenths: int, hands_not_dealt: int) -> int:
    """Each hand that was not dealt costs the smallest bet, so that sitting out is no strategy."""
    return max(0, stack_tenths - hands_not_dealt * MIN_BET * 10)


def places(stacks: Sequence[int]) -> list[int]:
    """Equal stacks share a place."""
    ranked = sorted(stacks, reverse=True)
    return [ranked.index(stack) + 1 for stack in stacks]


def prize_ladder(entrants: int, buy_in: int) -> list[int]:
    """In tenths, from first place down."""
    percents = THREE_PRIZES_PERCENT if entrants >= THREE_PRIZES_FROM else (100,)
    return [entrants * buy_in * 10 * percent // 100 for percent in percents]


def prizes(stacks: Sequence[int], buy_in: int) -> list[int]:
    """In tenths, for stacks in order of entry. Those who share a place share the prizes of the places they fill."""
    ladder, placed, won = prize_ladder(len(stacks), buy_in), places(stacks), [0] * len(stacks)
    for place in set(placed):
        sharing = [entrant for entrant, each in enumerate(placed) if each == place]
        share, odd = divmod(sum(ladder[place - 1 : place - 1 + len(sharing)]), len(sharing))
        for entrant in sharing:
            won[entrant] = share
        won[sharing[0]] += odd
    return won
