import json
import math

import pytest

from bot.coach.edge import house_edge
from bot.coach.simulation import Results, by_coach, by_limit
from bot.core import FairShoe, Mode, Rules, deal, limit_move, step
from tests.harness.support import DATA


@pytest.mark.parametrize("mode", [Mode.ENDLESS, Mode.SIMPLE])
def test_every_limit_agrees_with_the_exact_figures(mode):
    for row in json.loads((DATA / "limits.json").read_text())[mode]["limits"]:
        run = by_limit(mode, Rules(), row["limit"], 200_000, seed=row["limit"])
        for hands, chance in ((run.wins, row["win"]), (run.ties, row["tie"]), (run.losses, row["lose"])):
            assert hands / run.rounds == pytest.approx(chance, abs=4 * math.sqrt(chance * (1 - chance) / run.rounds))


@pytest.mark.parametrize(
    ("mode", "limit", "peek"),
    [(Mode.CASINO, 17, True), (Mode.CASINO, 18, False), (Mode.ENDLESS, 13, True), (Mode.SIMPLE, 3, True)],
)
def test_the_arrays_agree_with_the_engine(mode, limit, peek):
    rules, slow = Rules(1, True, "6:5", peek=peek), Results()
    for seed in range(4_000):
        state = deal([1], FairShoe(bytes(32), [str(seed)], mode, 1), mode, rules)
        while not state.finished:
            state, _ = step(state, limit_move(state, limit))
        slow.add(state.seats[0].net_tenths, 1)
    fast = by_limit(mode, rules, limit, 400_000, seed=1)
    assert set(fast.nets) >= set(slow.nets)
    for net, rounds in fast.nets.items():
        chance = rounds / fast.rounds
        assert slow.nets[net] / slow.rounds == pytest.approx(chance, abs=4 * math.sqrt(chance / slow.rounds))


def test_casino_arrays_remove_the_cards_drawn():
    """One deck gives a blackjack 4.83% of the time; an endless one, 4.73%."""
    run = by_limit(Mode.CASINO, Rules(decks=1), 16, 3_000_000, seed=2)
    assert run.nets[15] / run.rounds == pytest.approx(2 * 4 * 16 / (52 * 51) * (1 - 2 * 3 * 15 / (50 * 49)), abs=4e-4)


@pytest.mark.slow
def test_the_coach_plays_to_the_house_edge():
    run = by_coach(Mode.SIMPLE, Rules(), 4_000, seed=3)
    assert run.mean == pytest.approx(-house_edge(Mode.SIMPLE, Rules()), abs=2 * run.margin)
