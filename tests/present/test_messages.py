import io
import re
import zlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from PIL import Image

from bot.core.cards import DECK, NUMBER_CARDS
from bot.present import words
from bot.present.art import palette, pieces
from bot.present.art.chart import luck_chart
from bot.present.art.scene import drawn_name
from bot.present.game import game_page
from bot.present.pictures import game_picture, scene_of
from tests.present.screens import SOLO, TABLES

EVERY = pytest.mark.parametrize("screen", [*SOLO.values(), *TABLES.values()], ids=[*SOLO, *TABLES])


@EVERY
def test_the_text_holds_every_hand_within_a_plain_message(screen):
    text = game_page(screen).plain
    hands = [
        words.cards(hand.cards).replace(words.AS_TEXT, "") for seat in screen.play.round.seats for hand in seat.hands
    ]
    assert len(text) <= 2_000 and all(
        text.replace(words.AS_TEXT, "").count(hand) >= hands.count(hand) for hand in hands
    )


@EVERY
def test_the_picture_has_its_kinds_size_and_everything_is_inside(screen):
    picture, scene = game_picture(screen), scene_of(screen)
    image = Image.open(io.BytesIO(picture.png))
    image.load()
    assert (image.mode, image.size) == ("P", (800, 600) if screen.table else (640, 480))
    assert "Dealer" in picture.alt and len(picture.alt) <= 1_024
    assert all(
        0 <= x <= image.width - sprite.width and 0 <= y <= image.height - sprite.height for sprite, x, y in scene.placed
    )
    assert len(image.getcolors()) > 40  # Smooth edges need the blends.


@EVERY
def test_the_png_is_exactly_the_pasted_sprites(screen):
    scene = scene_of(screen)
    pasted, png = scene.background.image.copy(), scene.png()
    for sprite, x, y in scene.placed:
        pasted.paste(sprite.image, (x, y), sprite.mask)
    Image.open(io.BytesIO(png)).verify()
    rows = zlib.decompress(png[png.index(b"IDAT") + 4 : -16])  # This checks the checksum, which Pillow may skip.
    assert rows == pasted.crop((-1, 0, *pasted.size)).tobytes()


def test_a_lobby_is_the_size_of_its_table():
    table = TABLES["seven finished"]
    lobby = replace(table, table=replace(table.table, waiting=table.play.players))
    assert Image.open(io.BytesIO(game_picture(lobby).png)).size == (800, 600)
    assert len(game_page(lobby).plain) <= 2_000


@pytest.mark.parametrize("size", [pieces.LARGE, pieces.SMALL])
def test_every_card_can_be_told_by_its_corner_alone(size):
    cards = [*DECK, *NUMBER_CARDS, None]
    corners = {pieces.card_sprite(card, size).image.crop((0, 0, size.corner, size.height)).tobytes() for card in cards}
    assert len(corners) == len(cards) and len(palette.PALETTE) <= 3 * 256


def test_a_name_that_cannot_be_drawn_becomes_the_seat_and_stays_in_the_text():
    assert [drawn_name(name, 2, 24, 200) for name in ("Ann", "李明", "José", " ")] == [
        "Ann",
        "Seat 3",
        "Seat 3",
        "Seat 3",
    ]
    assert "李明" in game_page(TABLES["seven splitting"]).body


@pytest.mark.parametrize("rounds", [[(0, 0.0)], [(10**10, -3e7), (-5, 1.0)] * 50])
def test_the_chart_takes_any_scale(rounds):
    assert Image.open(io.BytesIO(luck_chart(rounds))).size == (640, 360)


@given(
    st.lists(st.sampled_from([*"*_~|`\\[]()<>#@:-\n\u202ea1 ", "everyone", "https://", "x.gg/y"]), max_size=12).map(
        "".join
    )
)
def test_a_name_stays_text(raw):
    shown = words.safe(raw, 200)
    tokens = MarkdownIt("gfm-like").parseInline(f"x {shown}")[0].children
    assert {token.type for token in tokens} == {"text"}
    assert "".join(token.content for token in tokens).replace("\u200b", "").split() == [
        "x",
        *raw.replace("\u202e", "").split(),
    ]
    assert not re.search(r"@\w|<[@#:\w]|:/|\|\|", shown)
