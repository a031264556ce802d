import json

import pytest

from tests.cli.support import lines
from tests.support import data_lines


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
