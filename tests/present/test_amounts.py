import pickle

import pytest

from bot.core.chips import BadBet
from bot.present.amounts import in_plain_digits
from bot.present.language import ENGLISH, language_for
from bot.service.refusals import AmbiguousAmount
from bot.service.settings import Settings

CODES = ("en-US", "es-ES", "es-419", "pt-BR", "fr", "de", "ru", "tr", "ja")


@pytest.mark.parametrize("code", CODES)
def test_released_forms_and_the_languages_own_numbers_are_read_everywhere(code):
    language = language_for(code)
    for typed, amount in (("1,000", 1_000), ("2.5k", 2_500), ("1 000", 1_000), (language.number(1_234_567), 1_234_567)):
        assert in_plain_digits(typed, language) == str(amount)
    assert [in_plain_digits(each, language) for each in ("half", "all (1,000)", "1.5")] == [
        "half",
        "all (1,000)",
        "1.5",
    ]


@pytest.mark.parametrize(
    ("code", "typed", "amount"),
    [
        ("de", "1.000", 1_000),
        ("de", "0,5k", 500),
        ("tr", "10.000", 10_000),
        ("fr", "2,5 K", 2_500),
        ("ru", "1,5к", 1_500),
        ("ja", "１.５万", 15_000),
        ("ja", "1万5000", 15_000),
        ("ja", "1.2345万チップ", 12_345),
        ("en-US", "1,500k", 1_500_000),
    ],
)
def test_an_amount_is_read_as_its_language_writes_it(code, typed, amount):
    assert in_plain_digits(typed, language_for(code)) == str(amount)


@pytest.mark.parametrize(
    ("code", "typed"),
    [("de", "1,500k"), ("de", "1.500k"), ("fr", "1,500k"), ("en-US", "1.000"), ("fr", "1.000"), ("es-419", "1.000")],
)
def test_what_could_mean_two_amounts_is_refused(code, typed):
    with pytest.raises(AmbiguousAmount):
        in_plain_digits(typed, language_for(code))


@pytest.mark.parametrize(
    ("code", "chips", "percent"),
    [
        ("en-GB", "-1,234.5", "-0.5%"),
        ("de", "-1.234,5", "-0,5\u00a0%"),
        ("fr", "-1\u00a0234,5", "-0,5\u00a0%"),
        ("tr", "-1.234,5", "-%0,5"),
        ("es-419", "-1,234.5", "-0.5%"),
    ],
)
def test_numbers_are_written_as_the_language_writes_them(code, chips, percent):
    assert (language_for(code).chips(-12_345), language_for(code).percent(-0.005)) == (chips, percent)


def test_any_other_language_is_english_and_each_can_go_to_a_worker():
    assert language_for("ko") is ENGLISH and pickle.loads(pickle.dumps(language_for("de"))) is language_for("de")


def bet_of(typed, code="en-US", chip_name="chips"):
    return Settings(min_bet=1, chip_name=chip_name).read_bet(in_plain_digits(typed, language_for(code)), 80_000)


def test_turkish_words_are_read_in_capitals():
    assert [bet_of(each, "tr") for each in ("HEPSİ", "HEPSI", "YARISI", "YARIM")] == [8_000, 8_000, 4_000, 4_000]


@pytest.mark.parametrize(
    ("chip_name", "code", "typed", "bet"),
    [
        ("coin/coins", "en-US", "1 coin", 1),
        ("coin/coins", "de", "1.000 Coins", 1_000),
        ("coin/coins", "en-US", "2k chips", 2_000),
        ("🪙 coins", "en-US", "50 coins", 50),
        ("🪙 coins", "en-US", "50 🪙 coins", 50),
        ("🪙 coins", "de", "1,5k🪙", 1_500),
        ("<:gold:123456789012345678> bars", "en-US", "50 <:gold:123456789012345678> bars", 50),
        ("<:gold:123456789012345678> bars", "en-US", "50 bars", 50),
        ("Münze/Münzen", "de", "50 Münzen", 50),
        ("altın", "tr", "1.000 ALTIN", 1_000),
    ],
)
def test_a_bet_may_name_the_servers_chips(chip_name, code, typed, bet):
    assert bet_of(typed, code, chip_name) == bet


@pytest.mark.parametrize("typed", ["50 coins", "chips", "0.001k k", "0.001k 000", "0万5", "0.1万50", "0.00001万"])
def test_what_is_no_amount_is_not_guessed(typed):
    with pytest.raises(BadBet):
        bet_of(typed, "ja")


def test_what_rounds_to_zero_has_no_sign():
    assert [ENGLISH.decimal(each, signed=True) for each in (-0.001, 0.001, -0.01)] == ["0.00", "0.00", "-0.01"]
    assert (ENGLISH.decimal(-0.001), ENGLISH.percent(-0.0001)) == ("0.00", "0.0%")
