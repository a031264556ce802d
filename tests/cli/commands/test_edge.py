import json

import pytest

from tests.cli.support import lines
from tests.harness.support import data_lines

USUAL = {"house_edge_percent": 0.330268}


def test_edges_in_a_batch(cli):
    every = data_lines("more_edges.jsonl")
    asked = [each for each in every if "unseen" not in each] + [each for each in every if "unseen" in each][-1:]
    ran = cli("edge", "--batch", stdin="\n".join(map(json.dumps, asked)))
    assert (ran.status, ran.err) == (0, "")
    assert [each["house_edge_percent"] for each in lines(ran)] == pytest.approx(
        [each["house_edge_percent"] for each in asked], abs=2e-6
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('{"UNSEEN": [1, 2]}', "ten whole numbers"),
        ('{"unseen": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}', "at least one card"),
        ('{"unseen": [25, 0, 0, 0, 0, 0, 0, 0, 0, 9]}', "25 aces"),
        ('{"mode": "simple", "unseen": [1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}', "casino alone"),
        ('{"rules": {"double_on": "8-11"}}', "double_on must be"),
        ('{"decks": 1}', 'inside "rules"'),
    ],
)
def test_a_bad_line_gets_an_error_and_the_rest_go_on(cli, line, words):
    ran = cli("edge", "--batch", stdin=line + '\n{"RULES": {"DOUBLE_ON": "ANY", "Peek": true}}')
    error, good = lines(ran)
    assert (ran.status, good) == (1, USUAL) and words in error["error"]


def test_a_line_may_name_its_mode(cli):
    assert lines(cli("edge", "--batch", stdin='{"mode": "simple"}')) == lines(cli("edge", "--json", "--mode", "simple"))
    assert lines(cli("edge", "--json", "--mode", "simple")) != [USUAL]


def test_a_batch_says_that_it_ignores_flags(cli):
    ran = cli("edge", "--batch", "--preset", "single", stdin="{}")
    assert lines(ran) == [USUAL] and "ignores" in ran.err


def test_the_edge_in_words(cli):
    assert "0.610%" in (out := cli("edge", "--preset", "european").out) and "favours" not in out
    assert "favours the player" in cli("edge", "--decks", 1).out
