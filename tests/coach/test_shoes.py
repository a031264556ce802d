import math
import random

import pytest

from bot.coach.counting import Count, hi_lo
from bot.coach.odds import Position, bust_chance, move_values
from bot.coach.unseen import parse_unseen
from bot.core import InputError, Mode, Move, Rules
from bot.core.cards import DECK
from tests.coach.plain import plain_values
from tests.coach.support import cards, position
from tests.harness.support import played


def lopsided_positions(seed, number, sizes):
    dice = random.Random(seed)
    for _ in range(number):
        drawn = dice.choices(dice.sample(range(10), dice.randint(1, 5)), k=dice.choice(sizes))
        first, second, up = dice.choices(DECK, k=3)
        rules = Rules(8, dice.random() < 0.5, resplit_aces=True, peek=dice.random() < 0.5)
        hand = (first, dice.choice([first, second]))
        yield Position(Mode.CASINO, rules, hand, up, unseen=tuple(map(drawn.count, range(10))))


def test_shoes_that_run_out_agree_with_a_plain_recursion():
    checked = 0
    for each in lopsided_positions(1, 150, range(1, 12)):
        if each.total < 21 and not (each.ruled_out and each.unseen[each.ruled_out - 1] == sum(each.unseen)):
            hand, values = [card.points for card in each.cards], move_values(each)
            expected = plain_values(hand, each.up.points, each.unseen, each.rules.dealer_hits_soft_17, each.rules.peek)
            assert (values[Move.STAY], values[Move.HIT], values[Move.DOUBLE]) == pytest.approx(expected, abs=1e-9), each
            checked += 1
    assert checked > 100


@pytest.mark.filterwarnings("error")
def test_any_shoe_gives_an_answer_within_the_stakes():
    stakes = {Move.STAY: 1.5, Move.HIT: 1, Move.DOUBLE: 2, Move.SPLIT: 8, Move.SURRENDER: 0.5}
    for each in lopsided_positions(2, 300, [0, 1, 2, 3, 4, 6, 9, 25]):
        for move, value in move_values(each).items():
            assert math.isfinite(value) and abs(value) <= stakes[move] + 1e-9, each
        assert 0 <= bust_chance(each) <= 1


@pytest.mark.parametrize("copies", range(1, 16))
def test_a_split_that_drains_the_shoe_is_worth_no_more_than_its_stakes(copies):
    unseen = (0, 0, 0, 0, copies, 0, 0, 0, 0, 0)
    assert abs(move_values(position("5S 5H", "6D", unseen=unseen))[Move.SPLIT]) <= 8 + 1e-9


def test_the_last_card_unseen_is_the_hole_card():
    assert bust_chance(position("10S 2H", "6D", unseen=(0, 0, 0, 0, 0, 0, 0, 0, 0, 1))) == pytest.approx(16 / 52)
    assert bust_chance(position("10S 2H", "AD", unseen=(0, 1, 0, 0, 0, 0, 0, 0, 0, 1))) == 1


def test_a_lasting_shoe_counts_every_card_on_show_and_no_other():
    view = played("8S 5H 6D 8H 2C KC 3D", "split", bets=[10, 10], decks=1).view()
    assert Position.of(view, 0).unseen is None
    assert Position.of(view, 0, ()).unseen == (4, 3, 3, 4, 3, 3, 4, 2, 4, 16)
    assert Position.of(view, 0, cards("AS QH")).unseen == (3, 3, 3, 4, 3, 3, 4, 2, 4, 15)


def test_a_round_past_the_end_of_a_lasting_shoe_has_a_further_deck_unseen():
    view = played("2S 4S 3S KC", decks=1).view()
    assert Position.of(view, 0, [DECK[0], *DECK[4:]]).unseen == (4, 4, 4, 4, 4, 4, 4, 4, 4, 16)


@pytest.mark.parametrize(
    ("unseen", "words"),
    [
        ((1,) * 9, "ten whole numbers"),
        ((-1, *[1] * 9), "ten whole numbers"),
        ((1.5, *[1] * 9), "ten whole numbers"),
        ((True,) * 10, "ten whole numbers"),
        ("1234567890", "ten whole numbers"),
        ((0,) * 10, "at least one card"),
        ((24, *[1] * 9), "24 aces, but a shoe of 6 x 52 leaves 23"),
        ((*[0] * 9, 5), "peek would have ended"),
    ],
)
def test_bad_counts_get_one_clear_line(unseen, words):
    with pytest.raises(InputError, match=words):
        position("10S 6H", "AD", unseen=unseen).check()


def test_only_casino_takes_counts():
    with pytest.raises(InputError, match="casino alone"):
        position("10S 6H", "AD", Mode.ENDLESS, unseen=(1,) * 10).check()
    assert parse_unseen([1.0] * 10) == (1,) * 10


def test_the_count_is_that_of_the_cards_seen():
    assert [hi_lo(card) for card in cards("AS 2S 6S 7S 9S 10S KS")] == [-1, 1, 1, 0, 0, -1, -1]
    view = played("5S 6D 4H KC", decks=1).view()
    assert Count.of(Position.of(view, 0, cards("2S 3S KS 8S")).unseen) == Count(4, 4 * 52 / 45)
