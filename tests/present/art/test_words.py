import gettext

import pytest

from bot.core import Mode, Rules
from bot.present.art.canvas.lettering import HEADING, label
from bot.present.art.parts import felt, results
from bot.present.art.parts.plaques import MINT
from bot.present.language import ENGLISH, Language
from tests.present.art.scenes import SEVEN_BETS, check_sound, solo, table, words_in

BANNERS = {
    "BLACKJACK!",
    "YOU WIN",
    "BIG WIN!",
    "TIE",
    "DEALER WINS",
    "BUST",
    "SURRENDERED",
    "EVEN MONEY",
    "INSURANCE PAYS",
    "EVEN",
    "INSURANCE?",
    "EVEN MONEY?",
}


@pytest.mark.parametrize(
    ("dealt", "moves", "banner"),
    [
        ("AS 9D KH 8C", "", "BLACKJACK!"),
        ("KS 9D KH 8C", "stay", "YOU WIN"),
        ("5S 9D 6H 8C KD", "double", "BIG WIN!"),
        ("KS 9D 7H 8C", "stay", "TIE"),
        ("KS 9D 6H 8C", "stay", "DEALER WINS"),
        ("KS 9D 6H 8C KD", "hit", "BUST"),
        ("KS 9D 6H 8C", "surrender", "SURRENDERED"),
        ("AS AC KH 5D", "insure", "EVEN MONEY"),
        ("KS AC 9H KD", "insure", "INSURANCE PAYS"),
        ("8S 9D 8H 8C KD 5H", "split stay stay", "EVEN"),
        ("KS AC 9H KD", "", "INSURANCE?"),
        ("AS AC KH KD", "", "EVEN MONEY?"),
    ],
)
def test_the_banner_says_how_the_hand_went(dealt, moves, banner):
    assert BANNERS.intersection(words_in(solo, dealt, moves)) == {banner}


def test_even_money_names_the_bet_and_the_insurance_apart():
    said = words_in(solo, "AS AC KH KD", "insure")
    assert {"EVEN MONEY", "BET 10", "INSURANCE 5", "PAID +10"} <= set(said)
    assert not {"YOU WIN", "BET 15", "SOFT 21"} & set(said)
    net = label("+10", HEADING, MINT.ink_index).mask.tobytes()
    assert net in [sprite.mask.tobytes() for sprite, _, _ in solo("AS AC KH KD", "insure").placed]


def test_a_total_is_soft_only_while_that_matters():
    assert "SOFT 18" in words_in(solo, "AS QD 7H 9C")
    for dealt, moves in [("AS QD 7H 9C", "stay"), ("AS AC KH KD", ""), ("AS 9C AH 8D KD 5H", "split")]:
        assert [words for words in words_in(solo, dealt, moves) if "SOFT" in words] == []


def test_a_win_is_big_when_it_is_much_of_the_balance():
    assert "BIG WIN!" in words_in(solo, "KS 9D KH 8C", "stay", bet=500, balance=15_000)
    assert "YOU WIN" in words_in(solo, "KS 9D KH 8C", "stay", bet=499, balance=14_990)
    assert "YOU WIN" in words_in(solo, "KS 9D KH 8C", "stay", bet=0, balance=0)


@pytest.mark.parametrize(("balance", "shown"), [(12_345, ["BALANCE 1,234.5"]), (0, ["BALANCE 0"]), (None, [])])
def test_the_balance_shows_unless_there_is_none(balance, shown):
    assert [words for words in words_in(solo, "5S 9D 7H 8C", balance=balance) if "BALANCE" in words] == shown


@pytest.mark.parametrize(
    ("dealt", "banner"),
    [
        ("KS 5H 9D KH 6D 8C", "Ann WINS"),
        ("KS KD 9D KH QD 8C", "EVERYONE WINS!"),
        ("5S 5H 9D 6H 6D 8C", "DEALER WINS"),
        ("KS 5H 9D 7H 6D 8C", "NO WINNERS"),
    ],
)
def test_a_table_announces_its_winners(dealt, banner):
    assert banner in words_in(table, dealt, "stay stay")


def test_insurance_shows_at_a_table_of_any_size():
    assert "INSURANCE 5" in words_in(table, "KS 5H AD 9D QH 6C", "insure")
    assert "2 SEATS INSURED" in words_in(table, "5S " * 7 + "AD " + "5H " * 8, "insure decline insure", bets=SEVEN_BETS)


def test_the_arc_is_true_of_the_game():
    assert [felt.motto(mode, Rules(blackjack_pays="6:5"), ENGLISH) for mode in Mode] == [
        "BLACKJACK PAYS 6 TO 5",
        "ACES COUNT 1",
        "DEALER WINS TIES",
    ]


@pytest.mark.parametrize(
    ("tenths", "shown"), [(99_990, "+9,999"), (123_456, "+12.3K"), (-9_999_999_990, "-999.9M"), (4 * 10**10, "+4B")]
)
def test_a_long_amount_is_cut_short_and_never_rounded_up(tenths, shown):
    assert results.amount(tenths, ENGLISH, longest=6, signed=True) == shown


def test_long_translations_stay_in_their_places():
    class Wordy(gettext.NullTranslations):
        def gettext(self, message):
            return f"Ещё ещё {message} ещё ещё"

    wordy = Language("en", Wordy())
    check_sound(solo("AS AC KH KD", "insure", language=wordy))
    check_sound(solo("AS QD 7H 9C", name="", language=wordy))
    check_sound(table("KS 5H AD 9D QH KC", "insure insure", language=wordy))


@pytest.mark.parametrize(
    ("hole", "moves", "peek", "shown"),
    [
        ("8C", "insure", True, "LOST"),
        ("8C", "insure", False, "PENDING"),
        ("KC", "insure", False, "PENDING"),
        ("8C", "insure stay", False, "LOST"),
        ("KC", "insure stay", False, "PAID +10"),
    ],
)
def test_insurance_is_not_settled_until_the_dealer_has_looked(hole, moves, peek, shown):
    said = words_in(solo, f"KS AD 6H {hole}", moves, peek=peek)
    assert {"LOST", "PENDING", "PAID +10"}.intersection(said) == {shown}


@pytest.mark.parametrize(
    ("dealt", "moves", "banner"),
    [
        ("5S KD 6H AC KH", "hit", "DEALER WINS"),
        ("5S AD 6H KC KH", "insure hit", "INSURANCE PAYS"),
        ("KS AD 6H KC KH", "insure hit", "INSURANCE PAYS"),
        ("5S AD 6H KC KH", "insure double", "DEALER WINS"),
        ("KS AD 6H KC KH", "insure double", "BUST"),
        ("8S AD 8H KC KH KD", "insure split stay stay", "DEALER WINS"),
        ("AS KD KH AC", "", "TIE"),
    ],
)
def test_with_no_peek_the_banner_follows_what_a_late_blackjack_took(dealt, moves, banner):
    assert BANNERS.intersection(words_in(solo, dealt, moves, peek=False)) == {banner}


def test_with_no_peek_a_waiting_blackjack_does_not_give_the_hole_card_away():
    tied, winning = (table(f"AS 9H KD KH 7H {hole}", peek=False).png() for hole in ("AC", "5C"))
    assert tied == winning
