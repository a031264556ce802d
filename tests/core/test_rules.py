import pytest

from bot.core import Card, FairShoe, IllegalMove, InputError, Move, Rules, deal, legal_moves, limit_move, replay, step
from bot.core.cards import DECK, NUMBER_CARDS
from bot.core.chips import format_chips, parse_bet
from tests.harness.support import data_lines, played


@pytest.mark.parametrize("record", data_lines("rounds.jsonl"), ids=lambda record: record["name"])
def test_worked_round(record):
    question = record | {"dealer": [], "cards": [*record["cards"], record["cards"][0]]}
    question["seats"] = [{"bet": seat["bet"]} for seat in record["seats"]]
    assert replay(question) == record


@pytest.mark.parametrize(
    ("cards", "moves", "options", "legal"),
    [
        ("8S 6D 8H 10C", "", {}, "hit stay double split surrender"),
        ("KS 6D 10H 10C", "", {"surrender": False}, "hit stay double split"),
        ("2S 6D 3H 10C 4D", "hit", {}, "hit stay"),
        ("8S 6D 8H 10C 3D", "split", {}, "hit stay double"),
        ("8S 6D 8H 10C 8D", "split", {"double_after_split": False}, "hit stay split"),
        ("8S 6D 8H 10C 8D 8C 8S", "split split split", {}, "hit stay double"),
        ("5S 6D 4H 10C", "", {"double_on": "9-11"}, "hit stay double surrender"),
        ("5S 6D 4H 10C", "", {"double_on": "10-11"}, "hit stay surrender"),
        ("AS 6D 8H 10C", "", {"double_on": "9-11"}, "hit stay surrender"),
        ("8S 6D 8H 10C 4D", "split", {"double_on": "9-11"}, "hit stay"),
        ("8S 6D 8H 10C AD", "split", {}, "hit stay double"),
        ("AS 6D AH 10C AD", "split", {"resplit_aces": True}, "stay split"),
        ("10S KD 6H AC", "", {"peek": False}, "hit stay double"),
        ("AS AD KH 10C", "", {}, "insure decline"),
        ("8S AD 8H 10C", "", {"mode": "endless"}, "hit stay"),
        ("8 6 8 10", "", {"mode": "simple"}, "hit stay"),
    ],
)
def test_legal_moves(cards, moves, options, legal):
    assert legal_moves(played(cards, moves, **options)) == tuple(legal.split())


def test_a_move_must_be_affordable_to_the_tenth():
    pair, ace_up = played("8S 6D 8H 10C"), played("8S AD 8H 9C", bets=[25])
    assert Move.SPLIT in legal_moves(pair, funds_tenths=100)
    assert legal_moves(pair, funds_tenths=99) == (Move.HIT, Move.STAY, Move.SURRENDER)
    assert legal_moves(ace_up, funds_tenths=125) == (Move.INSURE, Move.DECLINE)
    assert legal_moves(ace_up, funds_tenths=124) == (Move.DECLINE,)


def test_insurance_is_recorded_in_seat_order_whoever_answers_first():
    state, _ = step(played("10S 9H AD 9S 7H 6C", bets=[10, 20]), Move.INSURE, seat=1)
    with pytest.raises(IllegalMove):
        step(state, Move.DECLINE, seat=1)
    assert step(state, Move.DECLINE, seat=0)[0].moves == (Move.DECLINE, Move.INSURE)


def test_a_limit_hits_on_its_own_number_and_declines_insurance():
    assert [limit_move(played("10S 6D 6H 9C"), limit) for limit in (15, 16)] == [Move.STAY, Move.HIT]
    assert limit_move(played("10S AD 6H 9C"), 16) is Move.DECLINE


def test_a_round_that_empties_one_deck_goes_on_with_another():
    longest = 0
    for seed in range(300):
        state = deal([10] * 7, FairShoe(bytes(32), [str(seed)], decks=1), rules=Rules(decks=1))
        while not state.finished:
            state, _ = step(state, Move.SPLIT if Move.SPLIT in legal_moves(state) else limit_move(state, 20))
        longest = max(longest, len(state.cards))
    shoe = FairShoe(bytes(32), decks=1)
    assert longest > 40
    assert {shoe.card(n) for n in range(52)} == {shoe.card(n) for n in range(52, 104)} == set(DECK)


def test_cards_read_back_as_they_print():
    assert all(Card.parse(str(card).lower()) == Card.parse(card.symbol) == card for card in DECK + NUMBER_CARDS)
    assert Card.parse("QH").words == "Queen of Hearts"


@pytest.mark.parametrize(
    ("text", "funds", "bet"),
    [
        *((text, 50_000, 1_000) for text in ("1000", "1,000", "1 000", "1\u00a0000", "1K", " 1k ")),
        *((text, 50_000, 100) for text in ("１００", "١٠٠", "100 (anything)")),
        ("half (500)", 10_000, 500),
        ("０ (for the score alone)", 100, 0),
        ("２．５Ｋ", 50_000, 2_500),
        ("2.5k", 50_000, 2_500),
        ("ALL", 10_075, 1_007),
        ("half", 10_075, 503),
        ("all", 999_999, 10_000),
        ("all", 0, 0),
        ("0", 0, 0),
        (None, 100, 10),
        (None, 99, 0),
    ],
)
def test_bets(text, funds, bet):
    assert parse_bet(text, funds_tenths=funds, minimum=10, maximum=10_000) == bet


@pytest.mark.parametrize(
    "text",
    [
        "-1",
        "nan",
        "inf",
        "1e30",
        "10.5",
        "9",
        "10001",
        "1,00",
        "10,00",
        "1.000",
        "0,100",
        "1.2345k",
        "10²",
        "1_0",
        "6k",
    ],
)
def test_bad_bets_name_the_range(text):
    with pytest.raises(InputError, match="from 10 to 10,000"):
        parse_bet(text, funds_tenths=50_000, minimum=10, maximum=10_000)


def test_whole_numbers_may_be_written_with_a_point():
    assert Rules.from_json({"decks": 2.0}) == Rules(decks=2)
    with pytest.raises(InputError, match="1 to 8"):
        Rules.from_json({"decks": 2.5})


def test_cards_that_are_gone_leave_the_shoe():
    shoe = FairShoe(bytes(32), decks=1, gone=DECK[2:])
    assert {shoe.card(0), shoe.card(1)} == set(DECK[:2])
    with pytest.raises(InputError, match="AS cannot be gone"):
        FairShoe(bytes(32), decks=1, gone=["AS", "AS"])


@pytest.mark.parametrize("given", [{"decks": True}, {"surrender": 1}, {"blackjack_pays": "2:1"}, {"decks": [6]}])
def test_a_rule_takes_only_its_own_values(given):
    with pytest.raises(InputError, match="must be"):
        Rules(**given)


def test_chips_print_exactly():
    assert [format_chips(tenths, signed=True) for tenths in (10_075, -5, 0)] == ["+1,007.5", "-0.5", "0"]
