import io
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from bot.present.art import podium
from bot.present.art.podium import Step, podium_png, podium_scene
from bot.present.language import ENGLISH
from tests.present.art.scenes import check_sound

PLACES = [(1,), (1, 2), (1, 2, 3), (1, 1, 3), (1, 2, 2), (1, 1, 1)]
LONG = "Nettogewinne aller Spielerinnen und Spieler · Еженедельная таблица лидеров"


def words_of(scene):
    """Each line of words, as the box around its ink."""
    shadows = {sprite.shadow for sprite, _, _ in scene.placed}
    boxes = []
    for sprite, x, y in scene.placed:
        if isinstance(sprite.fill, int) and sprite not in shadows:
            left, top, right, bottom = sprite.mask.getbbox()
            boxes.append((x + left, y + top, x + right, y + bottom))
    return boxes


def picture(steps, **options):
    return Image.open(io.BytesIO(podium_png("Season 3", "25 players", steps, ENGLISH, **options))).convert("RGB")


@pytest.mark.parametrize("places", PLACES, ids=str)
@pytest.mark.parametrize(("figure", "note"), [("+1,000,000,000.5", LONG), ("+1,250", "Ägypten 250")])
def test_words_stay_apart_and_clear_of_the_rail(places, figure, note):
    scene = podium_scene(LONG, LONG, [Step(place, "Ẳg" + "W" * 30, figure, note) for place in places], ENGLISH)
    check_sound(scene)
    boxes = words_of(scene)
    assert len(boxes) == 2 + 3 * len(places)
    for one, other in combinations(boxes, 2):
        assert one[2] <= other[0] or other[2] <= one[0] or one[3] <= other[1] or other[3] <= one[1]
    wood, _, top = next(each for each in scene.placed if each[0].width == podium.WIDTH)
    on_rail = [box for box in boxes if wood.mask.crop((box[0], box[1] - top, box[2], box[3] - top)).getbbox()]
    assert on_rail == boxes[-1:]  # The subtitle.
    assert len(scene.png()) < 60_000


@pytest.mark.parametrize("places", PLACES[2:], ids=str)
def test_a_better_place_stands_higher_and_a_shared_one_level(places):
    scene = podium_scene("Season 3", "", [Step(place, "Ann", "10") for place in places], ENGLISH)
    second, first, third = (
        min(top for left, top, right, _ in words_of(scene) if left < x < right and top > podium.HEIGHT // 4)
        for x in (116, 320, 524)
    )
    for (place, top), (next_place, next_top) in combinations(zip(places, (first, second, third), strict=True), 2):
        assert top == next_top if place == next_place else top < next_top


def test_a_name_that_cannot_be_drawn_looks_like_a_forgotten_one():
    forgotten, dice, ann, ann_with_dice = (picture([Step(1, name, "10")]) for name in ("", "🎲🎲", "Ann", "Ann 🎲"))
    assert forgotten == dice != ann == ann_with_dice


def test_the_leaderboard_has_no_confetti():
    def has_confetti(image):
        red, green, _ = image.crop((0, 0, 150, 140)).split()
        return ImageChops.subtract(red, green).getbbox() is not None

    assert has_confetti(picture([Step(1, "Ann", "10")]))
    assert not has_confetti(picture([Step(1, "Ann", "10")], celebrate=False))
