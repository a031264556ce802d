import json

import pytest

from tests.cli.support import lines
from tests.harness.support import data_lines


def test_odds_in_a_batch(cli):
    asked = data_lines("moves.jsonl")[::45]
    ran = cli("odds", "--batch", stdin="\n".join(map(json.dumps, asked)) + '\n{"hand": ["1X"]}')
    *answers, error = lines(ran)
    assert ran.status == 1 and "not a card" in error["error"]
    for question, answer in zip(asked, answers, strict=True):
        assert answer.pop("best") == max(question["values"], key=question["values"].get)
        assert answer == pytest.approx(question["values"], abs=1e-6)


def test_odds_as_a_table(cli):
    ran = cli("odds", "10S,6H", "KD")
    assert ran == cli("odds", "10 6", "k") and "-0.5346" in ran.out
    assert ran.out.index("surrender") < ran.out.index("hit") < ran.out.index("stay")


@pytest.mark.parametrize("name", ["rule_moves.jsonl", "shoe_moves.jsonl"])
def test_a_batch_follows_its_rules_and_unseen_cards_in_any_letter_case(cli, name):
    asked = data_lines(name)[::20]
    ran = cli("odds", "--batch", stdin="\n".join(json.dumps(each).replace("unseen", "Unseen") for each in asked))
    for question, answer in zip(asked, lines(ran), strict=True):
        del answer["best"]
        assert answer == pytest.approx(question["values"], abs=1e-6)


def test_unseen_cannot_hold_the_cards_on_show(cli):
    asked = {"rules": {"decks": 1}, "hand": ["AS", "6H"], "up": "5D", "unseen": [4, 4, 4, 4, 3, 3, 4, 4, 4, 16]}
    ran = cli("odds", "--batch", stdin=json.dumps(asked))
    assert ran.status == 1 and "4 aces" in lines(ran)[0]["error"]
