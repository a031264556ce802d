import json
from dataclasses import replace
from functools import cache

import pytest

from bot.coach.edge import calculate_edge, house_edge
from bot.coach.odds import Position, best_move, move_values
from bot.coach.unseen import without
from bot.core import InputError, Mode, Move, Phase, Rules, StackedShoe, deal, legal_moves, step
from bot.core.cards import DECK
from bot.core.house_rules import PRESETS
from tests.harness.support import DATA, data_lines

EDGES = data_lines("more_edges.jsonl")


def test_every_reference_edge_is_stored():
    references = [
        (Rules(**{name: value for name, value in line.items() if name != "house_edge_percent"}), line)
        for line in json.loads((DATA / "house_edges.json").read_text())
    ]
    references += [(Rules.from_json(line["rules"]), line) for line in EDGES if "unseen" not in line]
    assert len(references) == 128 + 35
    for rules, line in references:
        assert 100 * house_edge(Mode.CASINO, rules) == pytest.approx(line["house_edge_percent"], abs=1e-5)


def test_the_presets_have_their_published_edges():
    edges = {name: round(100 * house_edge(Mode.CASINO, rules), 3) for name, rules in PRESETS.items()}
    assert edges.pop("common") == 0.615
    assert edges == {"strip": 0.330, "atlantic": 0.355, "downtown": 0.380, "single": 1.547, "european": 0.610}


@pytest.mark.parametrize("rules", [Rules(), Rules(6, False, "6:5", False, True, "10-11", True, False)])
def test_the_stored_edge_is_what_the_coach_calculates(rules):
    assert calculate_edge(rules) == pytest.approx(house_edge(Mode.CASINO, rules), abs=1e-8)


@pytest.mark.slow
@pytest.mark.parametrize("line", [EDGES[-9]])
def test_the_edge_of_a_dealt_shoe(line):
    assert 100 * calculate_edge(Rules(), line["unseen"]) == pytest.approx(line["house_edge_percent"], abs=1e-5)


def test_the_edge_of_a_shoe_of_one_value():
    assert calculate_edge(Rules(), (0, 0, 0, 0, 0, 0, 0, 0, 0, 30)) == pytest.approx(0)
    assert calculate_edge(Rules(), (0, 0, 0, 0, 0, 0, 0, 24, 0, 0)) == pytest.approx(-4)  # Four hands, and a bust.
    with pytest.raises(InputError, match="at least one card"):
        calculate_edge(Rules(), (0,) * 10)


def net_through_the_engine(rules, shoe):
    """The exact average of every way that the engine can play a round from this shoe, with the coach's moves."""

    @cache
    def unsplit_values(cards, up):
        return move_values(Position(Mode.CASINO, rules, cards, up, unseen=without(shoe, (*cards, up))))

    def choose(state):
        legal, hands = legal_moves(state), state.seats[0].hands
        if state.phase is Phase.INSURANCE:
            return Move.DECLINE
        if Move.SPLIT in legal and len(hands) > 1:
            return Move.SPLIT
        values = unsplit_values(hands[state.hand].cards, state.dealer[0])
        return best_move({move: values[move] for move in legal})

    def average(state, move, cards):
        stacked = StackedShoe(cards)
        try:
            after = deal([1], stacked, rules=rules) if state is None else step(replace(state, shoe=stacked), move)[0]
        except InputError as error:
            assert "Too few cards" in str(error)
            left = without(shoe, cards)
            assert any(left)
            drawn = [(card, copies) for card, copies in zip(DECK, left, strict=False) if copies]
            return sum(copies * average(state, move, (*cards, card)) for card, copies in drawn) / sum(left)
        return after.seats[0].net_tenths / 10 if after.finished else average(after, choose(after), cards)

    return average(None, None, ())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "shoe"),
    [
        (Rules(resplit_aces=True), (5, 0, 0, 0, 0, 0, 0, 0, 1, 14)),
        (Rules(resplit_aces=True, peek=False, blackjack_pays="6:5"), (5, 0, 0, 0, 0, 1, 0, 0, 0, 14)),
        (Rules(peek=False, double_on="9-11", dealer_hits_soft_17=True), (1, 0, 1, 0, 0, 0, 0, 4, 0, 14)),
        (Rules(double_on="10-11", double_after_split=False), (1, 0, 0, 1, 0, 4, 0, 0, 0, 14)),
    ],
)
def test_the_edge_is_what_the_engine_pays(rules, shoe):
    assert net_through_the_engine(rules, shoe) == pytest.approx(-calculate_edge(rules, shoe), abs=1e-9)
