import pytest

from bot.present import terms
from bot.present.language import ENGLISH, language_for
from bot.service.settings import Settings

COIN = "<:gold_coin:900000000000000123>"


def called(name):
    return Settings().changed({"chip_name": name}).settings


@pytest.mark.parametrize(
    ("name", "code", "tenths", "written"),
    [
        ("coins", "en", 10, "1 coins"),
        ("coin / coins", "en", 10, "1 coin"),
        ("coin/coins", "en", 15, "1.5 coins"),
        ("coin/coins", "en", 10_010, "1,001 coins"),
        ("écu/écus", "fr", 15, "1,5 écu"),
        ("écu/écus", "fr", 25, "2,5 écus"),
        ("Taler/Talers", "de", 10_000, "1.000 Talers"),
        ("a/b/c", "en", 10, "1 a/b/c"),
        (COIN, "en", 20, f"2 {COIN}"),
        (f"{COIN} *coin*/{COIN} *coins*", "en", 10, f"1 {COIN} \\*coin\\*"),
    ],
)
def test_an_amount_has_the_servers_name_for_chips(name, code, tenths, written):
    assert terms.chips(tenths, called(name), language_for(code)) == written


def test_french_is_singular_under_two():
    assert [terms.chips(each, Settings(), language_for("fr")) for each in (15, 25)] == ["1,5 jeton", "2,5 jetons"]


def test_a_picture_gets_no_emoji_code_and_a_bad_name_is_refused():
    names = [terms.plain_chip_name(called(each), ENGLISH) for each in (COIN, f"gem/{COIN} gems", "chips")]
    assert names == ["gold coin", "gems", "chips"]
    for bad in ("x" * 21, "coin/" + "x" * 21, COIN * 2, "a\u200bb"):
        assert "chip_name" in Settings().changed({"chip_name": bad}).faults
