from functools import partial

import pytest
from PIL import Image, ImageChops

from bot.present.art.canvas.palette import GREYS, REDS
from bot.present.art.parts.shoe import ShoeLevel, shoe_sprite
from tests.present.art.scenes import SEVEN_BETS, check_sound, solo, table, words_in

FRESH, HALF = ShoeLevel(412, 416, 104, True), ShoeLevel(208, 416, 104, False)
LONG_DEALER = "AC AD AS AH 6C AC AD AS AH AC"
SEVEN_ANSWERS = "insure " * 7
STATES = {
    "open": partial(solo, "AS QD 7H 5C"),
    "confetti": partial(solo, "AS QH KD 9C"),
    "insured against a long hand": partial(solo, "KS AD 9H " + LONG_DEALER, "insure stay", bet=999_999_999),
    "insurance paid": partial(solo, "KS AD 9H KC", "insure", bet=999_999_999),
    "close-up": partial(table, "5S " * 7 + "AD " + "5H " * 8, SEVEN_ANSWERS, bets=SEVEN_BETS),
    "a table's long hand": partial(
        table, "KS " * 7 + "AD " + "KH " * 7 + LONG_DEALER, SEVEN_ANSWERS + "stay " * 7, bets=(10,) * 7
    ),
}


def covered(scene, placed):
    canvas = Image.new("L", scene.background.fill.size)
    for sprite, x, y in placed:
        canvas.paste(255, (x, y), sprite.mask)
    return canvas


def columns_in(sprite, low, high):
    """From where to where the palette indexes show, across the middle of the cards."""
    left, _, right, _ = sprite.fill.crop((0, 30, sprite.width, 31)).point(lambda index: low <= index <= high).getbbox()
    return left, right


@pytest.mark.parametrize("name", STATES)
def test_the_shoe_touches_nothing_else(name):
    scene = STATES[name](shoe=FRESH)
    check_sound(scene)
    shadows = {sprite.shadow for sprite, _, _ in scene.placed}
    things = [each for each in scene.placed if each[0] not in shadows]
    start = [sprite for sprite, _, _ in things].index(shoe_sprite(412 / 416, 308 / 416))
    end = start + 5  # The shoe, then two plates and their words.
    shoe, rest = covered(scene, things[start:end]), covered(scene, things[:start] + things[end:])
    assert ImageChops.darker(shoe, rest).getbbox() is None


def test_the_shoe_gives_its_number_and_says_when_it_was_shuffled():
    assert {"412 LEFT", "SHUFFLED"} <= set(words_in(STATES["open"], shoe=FRESH))
    assert set(words_in(STATES["open"], shoe=HALF)) - set(words_in(STATES["open"])) == {"208 LEFT"}


def test_the_cards_run_down_and_the_cut_card_comes_to_the_front():
    shoes = [shoe_sprite(filled, filled - 0.25) for filled in (1, 0.6, 0.3)]
    ends = [columns_in(shoe, GREYS.at(0.7), GREYS.lightest)[1] for shoe in shoes]
    cuts = [columns_in(shoe, REDS.at(0.55), REDS.at(0.62))[0] for shoe in shoes]
    assert ends[0] > ends[1] > ends[2] and cuts[0] > cuts[1] > cuts[2]
    assert all(cut < end for cut, end in zip(cuts, ends, strict=True))


@pytest.mark.parametrize("left", [0, 1, 52])
def test_an_empty_or_a_full_shoe_can_be_drawn(left):
    check_sound(STATES["open"](shoe=ShoeLevel(left, 52, 26, False)))
