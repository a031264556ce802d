"""The words and colours that sum up a hand, a record or a fault."""

import pytest

from bot.core import Rules
from bot.present.art.solo import solo_scene
from bot.present.headline import lead_of
from bot.present.house_rules import rules_in_brief
from bot.present.language import ENGLISH, language_for
from bot.present.stats.profile import accuracy_of
from bot.store.scores import Standing
from tests.harness.support import played
from tests.present.art.scenes import words_in


@pytest.mark.parametrize(
    ("bet", "pays", "offer"), [(10, "3:2", "EVEN MONEY?"), (0, "3:2", "INSURANCE?"), (10, "6:5", "INSURANCE?")]
)
def test_even_money_needs_a_bet_and_three_to_two(bet, pays, offer):
    view = played("AS AH KS 9D", bets=(bet,), blackjack_pays=pays).view()
    assert offer in words_in(solo_scene, view, "Ann", None, ())


def test_split_hands_lead_by_their_chips():
    seat = played("8S 10H 8D 9C 3S KS 10D", "split double stay").seats[0]
    assert (seat.score, lead_of(seat)) == ((1, 1, 0), 100)


def test_only_a_record_with_no_miss_is_100_percent():
    assert ENGLISH.percent(accuracy_of(Standing(1, "Ann", 0, decisions=3_000, correct=2_999), digits=1)) == "99.9%"


def test_japanese_sentences_have_no_space_between_them():
    line = rules_in_brief(Rules(decks=3, peek=False), language_for("ja"))
    assert line.count("。") > 1 and "。 " not in line
