import json
import random

import pytest

from bot.coach import finite, infinite
from bot.coach.edge import house_edge
from bot.coach.odds import Position, best_limit, bust_chance, move_values
from bot.coach.review import grade, review
from bot.coach.unseen import fresh_shoe, parse_unseen
from bot.core import Card, Mode, Move, Rules
from bot.core.decisions import Actor, Decision
from tests.coach.plain import plain_values
from tests.coach.support import position
from tests.harness.support import DATA, data_lines, played


@pytest.mark.parametrize("name", ["moves.jsonl", "rule_moves.jsonl", "shoe_moves.jsonl"])
def test_every_reference_position_splits_included(name):
    for line in data_lines(name):
        rules, unseen = Rules.from_json(line["rules"]), parse_unseen(line.get("unseen"))
        asked = position(" ".join(line["hand"]), line["up"], Mode(line["mode"]), rules=rules, unseen=unseen)
        asked.check()
        assert move_values(asked) == pytest.approx(line["values"], abs=1e-6), line


@pytest.mark.slow
@pytest.mark.parametrize("hands_before_table", [0, 10**9])
def test_other_positions_agree_with_a_plain_recursion(monkeypatch, hands_before_table):
    monkeypatch.setattr(finite, "_HANDS_BEFORE_TABLE", hands_before_table)
    finite.plain_values.cache_clear()
    finite._fresh_table.cache_clear()
    dice = random.Random(7)
    for _ in range(8):
        hand, peek = (10, dice.randint(3, 6), dice.randint(1, 4)), dice.random() < 0.5
        game = finite.Conditions(fresh_shoe(dice.randint(1, 8)), dice.random() < 0.5, dice.randint(1, 10))
        expected = plain_values(hand, game.up, game.shoe_without(*hand).tolist(), game.hits_soft_17, peek)
        assert finite.plain_values(game, hand, peek) == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize("mode", [Mode.ENDLESS, Mode.SIMPLE])
def test_every_limit_exactly(mode):
    reference = json.loads((DATA / "limits.json").read_text())[mode]
    assert -house_edge(mode, Rules()) == pytest.approx(reference["optimal"]["net"])
    for row in reference["limits"]:
        assert infinite.game_value(mode, row["limit"]) == pytest.approx(row["net"])


def test_the_best_limit_is_as_good_as_the_best_play():
    for up in ("AS", "2S", "6S", "7S", "KS"):
        for hand, total in (("2S 3S", 5), ("KS 3S", 13), ("KS 9S", 19)):
            limit, points = best_limit(position(hand, up, Mode.ENDLESS)), Card.parse(up).points
            best = infinite.hand_value(Mode.ENDLESS, total, points)
            assert infinite.hand_value(Mode.ENDLESS, total, points, limit) == pytest.approx(best)


def test_bust_chance_and_insurance_count_the_cards_seen():
    assert bust_chance(position("10S 2H", "6D")) == pytest.approx(95 / 309)
    assert bust_chance(position("AS 6H", "6D")) == 0
    assert bust_chance(position("10S 2H", "AD")) == pytest.approx(95 / 308)  # The hole card is no ten.
    assert move_values(position("10S 2H", "AD", insurance=True))[Move.INSURE] == pytest.approx(95 / 309 - 214 / 309 / 2)


def test_a_split_hand_is_offered_only_what_the_rules_allow():
    values = move_values(position("8S 8H", "6D", hands=4, rules=Rules(double_after_split=False)))
    assert set(values) == {Move.HIT, Move.STAY}


def test_a_split_ace_may_only_stay_or_split():
    values = move_values(position("AS AH", "6D", hands=2, rules=Rules(resplit_aces=True)))
    assert set(values) == {Move.STAY, Move.SPLIT}


def test_with_no_peek_the_hole_card_can_be_anything():
    rules = Rules(peek=False)
    assert bust_chance(position("10S 2H", "AD", rules=rules)) == pytest.approx(95 / 309)
    assert move_values(position("AS KH", "QD", rules=rules)) == {Move.STAY: pytest.approx(1.5 * (1 - 23 / 309))}


def test_a_hand_dealt_past_the_end_of_the_shoe_still_gets_advice():
    view = played("AS 6D AH 10C AD AC AS", "hit hit hit", decks=1).view()
    assert Move.HIT in move_values(Position.of(view, 0))


@pytest.mark.parametrize(
    ("actor", "short", "counted"),
    [
        (Actor.PLAYER, False, (1, 0)),
        (Actor.PLAYER, True, (1, 1)),
        (Actor.HINTED, True, (1, 0)),
        (Actor.CLOCK, True, (0, 0)),
    ],
)
def test_hitting_eleven_is_right_only_for_one_who_cannot_double(actor, short, counted):
    dealt = played("6S 6D 5H 10C")
    verdicts = review(dealt, [Decision(0, Move.HIT, actor, short)], [None])
    mark, values = grade(dealt, verdicts, 0), move_values(position("6S 5H", "6D"))
    assert (mark.decisions, mark.correct) == counted
    given_up = 0 if short else values[Move.DOUBLE] - values[Move.HIT]
    assert mark.expected_tenths == pytest.approx(100 * (-0.00330268 - given_up), abs=1e-4)
