import pytest

from tests.cli.support import lines

ROUND = '{"mode": "casino", "cards": ["10S", "9C", "KH", "9D"], "moves": ["stay"], "seats": [{"bet": 10}]}'


@pytest.mark.parametrize(
    "saved",
    [
        *(
            f"\n{ROUND}\r\n \r\n".encode(encoding)
            for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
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
