"""Cleaning a player's name so that it can be drawn, and cutting it to fit."""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache

from bot.present import fonts
from bot.present.art.canvas.lettering import text_width
from bot.present.language import Language

_LONGEST = 256  # Code points, which is ample for Discord's 32 characters.
_MOST_MARKS = 3  # On one letter.
_NON_JOINER = "\u200c"  # Part of Persian spelling.

# Emoji that would otherwise pass for digits, letters or punctuation.
_EMOJI_FORMS = re.compile("[#*0-9]\ufe0f?\u20e3|[™‼⁉ℹ〰〽㊗㊙]")
# No language piles up four accents, or strikes its letters through.
_DECORATIVE_MARKS = re.compile("[\u0300-\u036f\u0488\u0489]{4,}|[\u0332-\u0338]")
# Styled letters that Unicode's own folding leaves alone.
_STYLED_LETTER = re.compile(r"(?:NEGATIVE (?:CIRCLED|SQUARED) LATIN CAPITAL LETTER|LATIN LETTER SMALL CAPITAL) ([A-Z])")


def drawn_name(name: str, seat: int, size: int, room: int, language: Language) -> str:
    """The name within `room` pixels, or the seat if nothing of the name can be drawn."""
    shown = drawable(name) or language.say("Seat {number}", number=language.number(seat + 1))
    return _cut_to_fit(shown, size, room)


@lru_cache(maxsize=4_096)
def drawable(name: str) -> str:
    if name.isascii() and name.isprintable():
        return " ".join(name[:_LONGEST].split())
    folded = _folded(name[:_LONGEST])
    kept = " ".join(filter(None, map(_drawable_word, folded.split())))
    if _has_letters(folded) and not _has_letters(kept):
        return ""  # The brackets around a name are not the name.
    return kept


def _has_letters(text: str) -> bool:
    return any(character.isalnum() for character in text)


def _folded(name: str) -> str:
    apart = unicodedata.normalize("NFKD", _EMOJI_FORMS.sub("", name))
    plain = unicodedata.normalize("NFC", _DECORATIVE_MARKS.sub("", apart))
    # Folding parts the Thai vowel "am" in two, which would misplace a tone mark.
    return "".join(map(_unstyled, plain)).replace("\u0e4d\u0e32", "\u0e33")


def _unstyled(character: str) -> str:
    styled = _STYLED_LETTER.fullmatch(unicodedata.name(character, ""))
    return styled[1] if styled else character


def _drawable_word(word: str) -> str:
    kept = ""
    face: fonts.Face | None = None  # Of the letter that further marks would sit on.
    marks = 0
    for character in word:
        if character == _NON_JOINER:
            if face and fonts.needs_shaping(kept[-1]):
                kept += character
        elif _is_mark(character):
            if face and marks < _MOST_MARKS and fonts.face_for(character) is face:
                kept += character
                marks += 1
        else:
            letter = _nearest_drawable(character)
            face = fonts.face_for(letter) if letter else None
            kept += letter
            marks = 0
    return kept


def _nearest_drawable(character: str) -> str:
    category = unicodedata.category(character)
    if category == "So" or category.startswith("C"):  # Emoji, and controls such as bidi overrides.
        return ""
    if fonts.face_for(character):
        return character
    unaccented = unicodedata.normalize("NFD", character)[0]
    return unaccented if fonts.face_for(unaccented) else ""


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


@lru_cache(maxsize=4_096)
def _cut_to_fit(text: str, size: int, room: int) -> str:
    if text_width(text, size) <= room:
        return text
    ends = [end for end, character in enumerate(text) if end and not _is_mark(character)]
    too_long = bisect_right(ends, room, key=lambda end: text_width(text[:end] + "…", size))
    return text[: ends[too_long - 1]].rstrip() + "…" if too_long else "…"
