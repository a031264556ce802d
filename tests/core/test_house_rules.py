import pytest

from bot.core import EventKind, Move, Rules, legal_moves, limit_move, to_record
from tests.harness.support import played


def test_later_rules_are_left_out_of_records_at_their_defaults():
    released = {"decks", "dealer_hits_soft_17", "blackjack_pays", "double_after_split", "surrender"}
    assert set(Rules().to_json()) == released
    changed = Rules(double_on="9-11", resplit_aces=True, peek=False)
    assert Rules.from_json(changed.to_json()) == changed


@pytest.mark.parametrize(
    ("cards", "moves", "outcomes", "net"),
    [
        ("6S KD 5H AC 10D", "double", "lose", -20),
        ("8S KD 8H AC 3D 10D 10H", "split double stay", "lose lose", -30),
        ("AS KD AH AC KS QS", "split", "lose lose", -20),
        ("10S KD 6H AC 10D", "hit", "bust", -10),
        ("AS KD KH AC", "", "tie", 0),
        ("AS KD KH 2C", "", "blackjack", 15),
        ("AS AD KH 2C", "insure", "blackjack", 10),
        ("AS AD KH KC", "insure", "tie", 10),
        ("10S AD 9H KC", "insure stay", "lose", 0),
        ("10S AD 6H KC 10D", "insure hit", "bust", 0),
        ("10S KD 6H 6C 5D 5H", "hit", "tie", 0),
    ],
)
def test_with_no_peek_a_dealer_blackjack_is_settled_last(cards, moves, outcomes, net):
    state = played(cards, moves, peek=False)
    seat = to_record(state)["seats"][0]
    assert (" ".join(hand["outcome"] for hand in seat["hands"]), seat["net"]) == (outcomes, net)
    assert EventKind.PEEKED not in [event.kind for event in state.events]


@pytest.mark.parametrize(("up", "outcome"), [("KD", None), ("9D", "blackjack")])
def test_with_no_peek_a_blackjack_waits_only_if_it_can_be_tied(up, outcome):
    state = played(f"AS 10H {up} KH 7H 7C", bets=[10, 10], peek=False)
    assert (state.waiting, state.seats[0].hands[0].outcome) == ((1,), outcome)
    assert [event.kind for event in state.events if event.seat == 0] == [EventKind.DEALT, EventKind.BLACKJACK]


def test_aces_are_resplit_to_four_hands_of_one_card_each():
    state = played("AS 10D AH 8C AD AC AS 9S 2S 7S", "split split split", resplit_aces=True)
    assert [hand.total for hand in state.seats[0].hands] == [12, 20, 13, 18]
    assert state.finished
    assert played("AS 10D AH 8C AD AC", "split").finished


def test_a_split_ace_stays_by_any_limit_or_for_want_of_funds():
    state = played("AS 10D AH 8C AD", "split", resplit_aces=True)
    assert limit_move(state, 20) is Move.STAY
    assert legal_moves(state, funds_tenths=0) == (Move.STAY,)
