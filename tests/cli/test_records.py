import json

import pytest

from tests.support import DATA, data_lines

ROUND = '{"mode": "casino", "cards": ["10S", "9C", "KH", "9D"], "moves": ["stay"], "seats": [{"bet": 10}]}'


def lines(ran):
    return [json.loads(line) for line in ran.out.splitlines()]


def test_replay_prints_the_worked_rounds_unchanged(cli):
    ran = cli("replay", DATA / "rounds.jsonl")
    assert (ran.status, lines(ran)) == (0, data_lines("rounds.jsonl"))


@pytest.mark.parametrize(
    "saved",
    [
        *(
            f"\n{ROUND}\r\n \r\n".encode(encoding)
            for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
        ),
        ROUND.upper().encode(),
        ROUND.lower().replace("10}", "10.0}").encode(),
    ],
)
def test_records_are_read_as_people_save_them(cli, saved):
    assert cli("replay", stdin=saved) == cli("replay", stdin=ROUND)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (ROUND.replace('"stay"', '"insure"'), "not on offer"),
        (ROUND.replace('"stay"', '"hit"'), "Too few cards"),
        (ROUND.replace('"stay"', ""), "Too few moves"),
        (ROUND.replace('"stay"', '"stay", "stay"'), "The round is over"),
        (ROUND.replace("10S", "10"), "not a card in casino"),
        (ROUND.replace("10}", "true}"), "whole number"),
        (ROUND.replace("10}", "NaN}"), "out of range"),
        (ROUND.replace("{", '{"rules": {"deks": 1}, ', 1), "not a house rule"),
        ("[]", "one JSON object"),
        ("{", "Not JSON"),
        pytest.param("[" * 100_000, "too deep", id="deep"),
        pytest.param(" " * 1_000_000 + ROUND, "1 MB", id="long"),
    ],
)
def test_a_bad_line_gets_an_error_and_the_rest_go_on(cli, line, words):
    ran = cli("replay", stdin=f'{line}\n{{"type": "player"}}\n{ROUND}')
    error, player, good = lines(ran)
    assert ran.status == 1 and words in error["error"]
    assert (player, good["seats"][0]["net"]) == ({"type": "player"}, 10)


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


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        ("odds 1S,6H KD", 1, "not a card"),
        ("odds KS,QS,5H 2D", 1, "bust"),
        ("odds KS 2D", 1, "two cards"),
        ("odds A,A,A,A A --decks 1", 1, "more cards"),
        ("odds K,6 2 --decks 9", 2, "1<=x<=8"),
        ("odds", 2, "Give a hand"),
        ("simulate --limit 21", 2, "2<=x<=20"),
        ("simulate --hands 0", 2, "x>=1"),
        ("replay missing.jsonl", 2, "missing.jsonl"),
        ("export", 78, "no database"),
        ("shuffle", 2, "No such command"),
    ],
)
def test_mistakes_get_one_line(cli, args, status, words):
    assert cli(*args.split()).fails(status, words)


def test_simulate(cli):
    args = ["simulate", "--mode", "endless", "--limit", 13, "--hands", 50_001, "--seed", 1, "--json"]
    (run,) = lines(cli(*args))
    assert lines(cli(*args)) == [run]
    assert (
        run["wins"] + run["losses"] + run["ties"] == run["hands"] == 50_001
        and run["net"] == run["wins"] - run["losses"]
    )
    assert "Net per bet" in cli("simulate", "--hands", 20).out
    assert (
        "The best limit is 14." in cli("simulate", "--mode", "simple", "--sweep", "--hands", 2_000_000, "--seed", 1).out
    )
