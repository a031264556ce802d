import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.core import Mode, Rules
from bot.present.art.lobby import lobby_scene
from bot.present.art.parts import chips
from bot.present.language import ENGLISH
from tests.present.art.scenes import solo, table


@pytest.fixture
def stacked(monkeypatch):
    """The worth in tenths of each stack that is put in a picture."""
    worths = []
    draw = chips.stack_sprite

    def noting(pile, *how):
        worths.append(sum(chip.tenths for chip in pile))
        return draw(pile, *how)

    monkeypatch.setattr(chips, "stack_sprite", noting)
    return worths


@given(st.integers(0, 8 * 10**10))
@example(9_999_999_999)
def test_chips_add_up_to_any_amount(tenths):
    assert sum(chip.tenths for chip in chips.chips_for(tenths)) == tenths


@pytest.mark.parametrize("bet", [0, 1, 10, 37, 100, 250, 1_337, 999_999_999])
def test_the_stacks_on_the_felt_add_up_to_the_bet(bet, stacked):
    solo("5S 9D 7H 8C", bet=bet)
    assert sum(stacked) == bet * 10


@pytest.mark.parametrize(
    ("dealt", "moves", "tenths"),
    [
        ("5S 9D 6H 10C 2D", "double", 500),
        ("8S 6D 8H 10C 3D", "split", 500),
        ("5S AD 7H 8C", "insure", 250 + 125),
        ("AS 9D KH 8C", "", 250 + 375),
    ],
    ids=["double", "split", "insurance", "winnings"],
)
def test_further_stakes_and_winnings_have_their_chips(dealt, moves, tenths, stacked):
    solo(dealt, moves, bet=25)
    assert sum(stacked) == tenths


@pytest.mark.parametrize("bets", [(10, 1_337), (10, 250, 1_000, 50, 0, 999_999, 25)])
def test_a_table_and_its_lobby_stack_every_bet(bets, stacked):
    table("5S " * 16, bets=bets)
    assert sum(stacked) == 10 * sum(bets)
    stacked.clear()
    lobby_scene(Mode.CASINO, Rules(), [("Ann", bet) for bet in bets], ENGLISH)
    assert sum(stacked) == 10 * sum(bets)


def test_a_stack_grows_with_every_chip():
    heights = [chips.stack_sprite((chips.CHIPS[3],) * count, 56, 48, ENGLISH).height for count in range(1, 6)]
    assert heights == sorted(set(heights))
