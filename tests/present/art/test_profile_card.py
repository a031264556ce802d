import io

import pytest
from PIL import Image

from bot.present.art.canvas.palette import GREEN
from bot.present.art.parts.chips import CHIPS, stack_sprite
from bot.present.art.parts.emblems import EMBLEMS
from bot.present.art.profile_card import badge_sheet, profile_scene
from bot.present.language import ENGLISH
from bot.present.stats.profile import card_face
from bot.service.badges.catalogue import BADGES, BY_NAME
from bot.service.settings import Settings
from bot.service.stats.player_stats import Profile
from bot.service.table_style import USUAL_STYLE, Felt
from bot.store.scores import Standing
from tests.present.art.scenes import SOLO, check_sound


@pytest.mark.parametrize(("name", "figure", "earned"), [("", 0, 0), ("W" * 32, 10**12, len(BY_NAME))])
def test_the_emptiest_and_the_fullest_card_are_sound(name, figure, earned):
    standing, settings = Standing(1, name, *[figure] * 7), Settings(chip_name="<:coin:900000000000000123>")
    profile = Profile(settings, standing, badges=tuple(BY_NAME)[:earned], cups=figure, podiums=figure)
    face = card_face(profile, ENGLISH)
    assert face.chips.endswith("0 coin")
    check_sound(profile_scene(face, ENGLISH))


def test_a_sheet_of_badges_is_sound():
    check_sound(badge_sheet(list(BY_NAME)[:4], ["natural"], USUAL_STYLE, ["A long title, " * 3] * 4))


def test_another_felt_costs_no_bytes_and_leaves_a_green_chip_green():
    scene = SOLO["open"]()
    usual = scene.png()
    scene.felt = Felt.WINE
    red, green, _ = Image.open(io.BytesIO(scene.png())).convert("RGB").getpixel((600, 280))
    assert len(scene.png()) == len(usual) and red > green
    chip = stack_sprite(tuple(chip for chip in CHIPS if chip.colour == GREEN), 56, 48, ENGLISH)
    assert not set(chip.fill.tobytes()) & set(range(24, 70))


def test_the_emblems_are_those_of_the_catalogue():
    assert set(EMBLEMS) == {each.name for each in BADGES}
