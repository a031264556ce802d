import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core import tournament


@pytest.mark.parametrize(
    ("stacks", "buy_in", "places", "prizes"),
    [
        ([900, 1_100], 100, [2, 1], [0, 2_000]),
        ([5, 9, 9, 9], 1, [4, 1, 1, 1], [0, 14, 13, 13]),
        ([5, 4, 3, 2, 1], 100, [1, 2, 3, 4, 5], [2_500, 1_500, 1_000, 0, 0]),
        ([5, 5, 3, 2, 1], 100, [1, 1, 3, 4, 5], [2_000, 2_000, 1_000, 0, 0]),
        ([1, 9, 8, 1, 1], 100, [3, 1, 2, 3, 3], [334, 2_500, 1_500, 333, 333]),
    ],
)
def test_places_and_prizes(stacks, buy_in, places, prizes):
    assert (tournament.places(stacks), tournament.prizes(stacks, len(stacks) * buy_in * 10)) == (places, prizes)


@given(st.lists(st.integers(0, 6), min_size=2, max_size=100), st.integers(0, 10**9))
def test_the_prizes_are_exactly_the_pool(stacks, buy_in):
    assert sum(tournament.prizes(stacks, len(stacks) * buy_in * 10)) == len(stacks) * buy_in * 10


def test_a_hand_not_dealt_costs_fifty_down_to_nothing():
    assert [tournament.final_sum(1_250, hands) for hands in range(4)] == [1_250, 750, 250, -250]
