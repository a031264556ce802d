from bot.coach.chart import chart
from bot.core import Rules
from bot.present.language import ENGLISH
from bot.present.strategy_rows import key, narrow_lines, sections, text_lines

USUAL, HITS_SOFT_17 = Rules(), Rules(dealer_hits_soft_17=True)


def rows(rules):
    return {
        section.title: {row.label: " ".join(row.codes) for row in section.rows}
        for section in sections(chart(rules), ENGLISH)
    }


def test_neighbouring_rows_that_are_the_same_are_merged():
    assert {title: " ".join(labels) for title, labels in rows(USUAL).items()} == {
        "Hard": "5-8 9 10 11 12 13-14 15 16 17+",
        "Soft": "13-14 15-16 17 18 19+",
        "Pairs": "2-3 4 5 6 7 8 9 10 A",
    }


def test_a_code_says_what_to_do_when_the_first_choice_is_not_allowed():
    shown = rows(HITS_SOFT_17)
    assert shown["Hard"]["11"] == "D D D D D D D D D D"
    assert shown["Hard"]["16"] == "S S S S S H H R R R"
    assert shown["Hard"]["17"] == "S S S S S S S S S Rs"
    assert shown["Soft"]["18"] == "Ds Ds Ds Ds Ds S S H H H"
    assert shown["Pairs"]["8"] == "P P P P P P P P P Rp"


def test_the_key_has_only_the_codes_in_use():
    assert list(key(chart(USUAL), ENGLISH)) == ["H", "S", "D", "Ds", "P", "R"]
    assert list(key(chart(HITS_SOFT_17), ENGLISH)) == ["H", "S", "D", "Ds", "P", "R", "Rs", "Rp"]


def test_the_text_has_its_columns_in_line():
    lines = text_lines(chart(HITS_SOFT_17), ENGLISH)
    assert max(map(len, lines)) <= 30
    soft = lines.index("Soft")
    assert lines[soft + 1 : soft + 3] == ["      2  3  4  5  6 7 8 9 10 A", "13-14 H  H  H  D  D H H H  H H"]
    assert "18   Ds Ds Ds Ds Ds S S H  H H" in lines
    assert lines[-1] == "Rp Surrender, else split"


def test_the_narrow_text_fits_a_phone():
    lines = narrow_lines(chart(HITS_SOFT_17), ENGLISH)
    assert max(map(len, lines)) <= 26 and "18    d d d d d S S H  H H" in lines
    assert key(chart(HITS_SOFT_17), ENGLISH, narrow=True)["d"] == "Double, else stay"
