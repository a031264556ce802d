import random
import string

import pytest

from bot.present import fonts
from bot.present.art import glyphs
from bot.present.art.lettering import HEADING, TEXT, typeset

# Shaping joins an f to some letters, and sets a backtick over the letter before it.
LETTERS = [each for each in string.printable[:95] if each not in "f`"]


@pytest.mark.parametrize("size", [TEXT, HEADING])
@pytest.mark.parametrize("shaped", {False, fonts.CAN_SHAPE})
def test_cached_letters_give_the_pixels_that_pillow_would(monkeypatch, size, shaped):
    monkeypatch.setattr(fonts, "CAN_SHAPE", shaped)
    dice = random.Random(1)
    texts = ["", "j", "AVATAR To.", *("".join(dice.choices(LETTERS, k=dice.randint(1, 14))) for _ in range(60))]
    ours = [typeset(text, size) for text in texts]
    monkeypatch.setattr(glyphs, "is_plain", lambda _: False)
    assert [text for text, drawn in zip(texts, ours, strict=True) if drawn != typeset(text, size)] == []
