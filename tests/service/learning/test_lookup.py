import pytest

from bot.core import Move, Rules
from bot.service.learning.lookup import look_up
from bot.service.refusals import ImpossibleHand, UnreadableHand

TYPED = {
    ("9", Move.HIT): ["A7", "a,7", "7 A", "soft 18", "S18", "A♠️ 7♥", "AS 7H", "ace 7", "\uff21\uff17", "A 3 4", "12"],
    ("k", Move.SPLIT): ["8 8", "88", "8s", "pair of 8s", "8-8", "AA", "aces", "soft 12", "pair of eights"],
    ("10", Move.SURRENDER): ["k,6", "K6", "T6", "106", "10 6", "16", "hard 16"],
    ("4", Move.STAY): ["12", "20", "1010", "21", "AK", "soft 21", "10 3 3", "kings", "pair of jacks", "87", "nine six"],
    ("5", Move.SPLIT): ["33", "sixes"],
    ("A", Move.HIT): ["4", "5", "11"],
}


def test_a_hand_is_read_however_it_is_typed():
    for (up, best), hands in TYPED.items():
        assert {hand: look_up(hand, up, Rules()).advice.best for hand in hands} == dict.fromkeys(hands, best)


def test_cards_get_their_exact_move_and_a_double_its_fallback():
    assert look_up("10 2", "4", Rules()).advice.fine_point
    advice, fallback = look_up("A7", "4", Rules())
    assert (advice.best, fallback) == (Move.DOUBLE, Move.STAY)


@pytest.mark.parametrize(
    ("refusal", "typed"),
    [
        (UnreadableHand, ["|9", "A7|", "A|9", "banana|9", "A7|12", "A7|9 9", "A7 <@1>|9", "-5|9"]),
        (ImpossibleHand, ["22|9", "30|9", "3|9", "0|9", "soft 11|9", "soft 25|9", "K K K|9", "A A A A|A"]),
    ],
)
def test_a_hand_that_cannot_be_read_or_cannot_exist_is_refused(refusal, typed):
    for each in typed:
        with pytest.raises(refusal):
            look_up(*each.split("|"), Rules(decks=1))
