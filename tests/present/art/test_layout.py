import io
from itertools import pairwise
from statistics import median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bot import core
from bot.core import Mode, Rules
from bot.core.cards import DECK, NUMBER_CARDS
from bot.present.art.lobby import lobby_scene
from bot.present.art.luck import luck_chart
from bot.present.art.parts import cards
from bot.present.art.solo import solo_scene
from bot.present.art.table import table_scene
from bot.present.art.warm_up import warm_up
from bot.present.language import ENGLISH
from tests.present.art.scenes import NAMES, SEVEN_BETS, SOLO, TABLES, check_sound, places_of, solo, table, words_in


def size_of(file):
    return Image.open(io.BytesIO(file)).size


@pytest.mark.parametrize("name", SOLO)
def test_a_solo_picture_is_sound_and_of_one_size(name):
    scene = SOLO[name]()
    check_sound(scene)
    assert size_of(scene.png()) == (640, 480)


@pytest.mark.parametrize("name", TABLES)
def test_a_table_picture_is_sound_and_of_one_size(name):
    scene = TABLES[name]()
    check_sound(scene)
    assert size_of(scene.png()) == (800, 600)


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize(("seats", "closed"), [(0, False), (0, True), (3, True), (7, False)])
def test_a_lobby_is_sound_and_the_size_of_its_table(mode, seats, closed):
    seated = list(zip(NAMES, (999_999_999, *SEVEN_BETS), strict=False))[:seats]
    scene = lobby_scene(mode, Rules(), seated, ENGLISH, closed=closed)
    check_sound(scene)
    assert size_of(scene.png()) == (800, 600)
    assert words_in(lobby_scene, mode, Rules(), seated, closed=closed).count("OPEN") == (0 if closed else 7 - seats)


@settings(max_examples=20)
@given(st.lists(st.integers(0, 10**9), min_size=1, max_size=7), st.sampled_from(Mode), st.randoms())
def test_every_moment_of_any_round_is_sound(bets, mode, chance):
    # Few ranks make for many splits, and small ones for long hands.
    ranks = chance.choice([("2S", "2H", "AD"), ("AS", "KH", "KD"), ("8S", "8H", "3D")])
    drawn = chance.choices(ranks if mode.game.has_suits else ("2", "3", "11"), k=600)
    state = core.deal(bets, core.StackedShoe(" ".join(drawn)), mode)
    story = state.events
    while True:
        if len(bets) == 1:
            check_sound(solo_scene(state.view(), NAMES[5], bets[0] * 7, story, ENGLISH))
        elif state.finished or chance.random() < 0.2:
            check_sound(table_scene(state.view(), NAMES, story, ENGLISH))
        if state.finished:
            break
        state, story = core.step(state, chance.choice(core.legal_moves(state)))


@pytest.mark.parametrize("size", cards.SIZES, ids=lambda size: str(size.width))
def test_every_card_can_be_told_by_its_corner_alone(size):
    every = [*DECK, *NUMBER_CARDS, None]
    corners = {cards.card_sprite(card, size).fill.crop((0, 0, size.corner, size.height)).tobytes() for card in every}
    assert len(corners) == len(every)


def test_a_solo_hand_shows_every_card_however_long():
    scene = SOLO["twenty-one cards"]()
    assert len(places_of(scene, "AD")) == 32


def test_a_seat_counts_the_cards_that_it_has_no_room_for():
    listened = words_in(table, "AS " * 60, "hit " * 18 + "stay", bets=SEVEN_BETS, mode="endless")
    assert [words for words in listened if words.startswith("+")] == ["+11"]


@pytest.mark.parametrize(
    "draw",
    [
        lambda: solo("8S 6D 8H 10C 3D 9C 2S 5H", "split hit stay hit"),
        lambda: table("8S KS 6D 8H KH 10C 3D 9C 2S 5H", "split hit stay hit stay"),
        lambda: table(
            "8S " + "KS " * 6 + "6D 8H " + "KH " * 6 + "10C 3D 9C 2S 5H", "split hit stay hit stay", bets=SEVEN_BETS
        ),
    ],
    ids=["solo", "two seats", "seven seats"],
)
def test_two_split_hands_of_three_cards_are_not_a_row_of_six(draw):
    scene = draw()
    hands = [[places_of(scene, card)[0] for card in hand.split()] for hand in ("8S 3D 9C", "8H 2S 5H")]
    gaps_within = [after[0] - before[0] - before[2] for hand in hands for before, after in pairwise(hand)]
    last_of_first, first_of_second = hands[0][-1], hands[1][0]
    gap_between = first_of_second[0] - last_of_first[0] - last_of_first[2]
    assert max(gaps_within) < 0 and gap_between >= 14


@pytest.mark.parametrize(
    ("dealt", "moves", "newest"),
    [
        ("5S 9D 7H 8C", "", []),
        ("AS 9D KH 8C", "", []),
        ("5S 9D 7H 8C 4D", "hit", ["4D"]),
        ("5S 9D 7H 8C KD", "hit", ["KD"]),
        ("5S 9D 7H 8C", "stay", ["8C"]),
        ("5S 9D 7H 2C 3D 4H", "stay", ["4H"]),
        ("5S 9D 6H 2C 3D 7H", "double", ["7H", "3D"]),
        ("8S 6D 8H 10C 3D 2S", "split stay", ["2S"]),
    ],
)
def test_the_newest_card_is_marked(dealt, moves, newest):
    placed = [sprite for sprite, _, _ in solo(dealt, moves).placed]
    marked = [after for before, after in pairwise(placed) if before is cards.newest_ring(cards.LARGE)]
    assert marked == [cards.card_sprite(core.Card.parse(card), cards.LARGE) for card in newest]


def test_the_usual_solo_picture_is_at_most_30_kb():
    sizes = []
    for seed in range(40):
        state = core.deal([25 * (seed + 1)], core.FairShoe(bytes([seed])))
        story = state.events
        while True:
            sizes.append(len(solo_scene(state.view(), "Bartholomew", 12_345 * seed, story, ENGLISH).png()))
            if state.finished:
                break
            state, story = core.step(state, core.limit_move(state, 16))
    assert median(sizes) <= 30_000


def test_after_the_warm_up_no_card_of_a_first_deal_needs_drawing():
    cards.card_sprite.cache_clear()
    warm_up()
    drawn = cards.card_sprite.cache_info().misses
    solo("JS QD 7H 5C")
    assert cards.card_sprite.cache_info().misses == drawn


@pytest.mark.parametrize("rounds", [[(0, 0.0)], [(10**10, -3e7), (-5, 1.0)] * 50])
def test_the_chart_takes_any_scale(rounds):
    assert size_of(luck_chart(rounds, ENGLISH)) == (640, 360)
