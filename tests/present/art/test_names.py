import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.present import fonts
from bot.present.art.canvas import names
from bot.present.art.canvas.lettering import TEXT, line, typeset
from bot.present.art.canvas.names import drawn_name
from bot.present.language import ENGLISH

SHAPED = ["محمد علي", "שרה כהן", "สมชาย น้ำ", "प्रिया शर्मा", "علی\u200cرضا"]
CJK = ["李明", "张伟", "さくら", "김민준", "Ann 李"]


def shown(name, room=600):
    return drawn_name(name, 2, TEXT, room, ENGLISH)


@pytest.fixture
def host_without(monkeypatch):
    def forget():
        fonts.face_for.cache_clear()
        names.drawable.cache_clear()

    def take_away(ability):
        monkeypatch.setattr(fonts, ability, False)
        forget()

    yield take_away
    forget()


@pytest.mark.parametrize("name", ["José", "Łukasz", "Дмитрий", "Ζωή", "Nguyễn Thị", "x_X-99", "...", "Анто\u0301н"])
def test_common_alphabets_are_drawn_on_any_host(name, host_without):
    host_without("CAN_SHAPE")
    assert shown(name) == name


@pytest.mark.parametrize(
    ("name", "plain"),
    [
        ("Nguye\u0302\u0303n", "Nguyễn"),
        ("𝓐𝓷𝓷", "Ann"),
        ("ｆｕｌｌ", "full"),
        ("Ⓐⓝⓝ", "Ann"),
        ("🅰🅽🅝", "ANN"),
        ("🅰\ufe0f🅽🅽", "ANN"),
        ("ᴀɴɴ", "ANN"),
        ("🎲 Ann 👩🏽\u200d🚀 Lee ❤\ufe0f", "Ann Lee"),
        ("Ann™ 1\ufe0f\u20e3🇫🇷", "Ann"),
        ("\u202eAnn\u2066\n\x00Lee", "Ann Lee"),
        ("A\u0336n\u0336n\u0336", "Ann"),
        ("Z\u0351\u036b\u0343\u036a\u0302oe" + "\u0301" * 30, "Zoe"),
    ],
)
def test_styles_are_folded_and_the_rest_left_out(name, plain):
    assert shown(name) == plain


@pytest.mark.parametrize("name", ["", " ", "🎲🎲", "\u3164", "\u2800", "\u0301", "\ue000", "[ᚠᚢᚦ]", "\ud800"])
def test_a_name_with_nothing_drawable_becomes_its_seat(name):
    assert shown(name) == "Seat 3"


@pytest.mark.skipif(not fonts.CAN_SHAPE, reason="Pillow has no raqm on this host")
@pytest.mark.parametrize("name", SHAPED)
def test_shaped_scripts_are_drawn_where_pillow_can_shape(name):
    assert shown(name) == name


@pytest.mark.parametrize("name", SHAPED)
def test_shaped_scripts_are_never_drawn_unshaped(name, host_without):
    host_without("CAN_SHAPE")
    assert shown(name) == "Seat 3"


@pytest.mark.parametrize("name", CJK)
def test_cjk_is_drawn(name):
    assert shown(name) == name
    assert typeset(name, TEXT).tobytes() != typeset(name[:-1] + "王", TEXT).tobytes()  # Two boxes would be alike.


@given(st.text(max_size=32), st.integers(60, 400))
@example("W" * 32, 100)
@example("1234567890" * 2, 260)
@example("\ufdfa" * 32, 100)
@example("ก" + "\u0e49" * 31, 100)
def test_any_name_fits_its_room_with_no_missing_glyph(name, room):
    text = shown(name, room)
    assert 0 < line(text, TEXT).width <= room
    box = typeset("\U0010ffff", TEXT).tobytes()
    assert box not in [typeset(character, TEXT).tobytes() for character in text]
