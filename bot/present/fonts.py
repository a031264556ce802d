"""The typefaces, and which of them has a character."""

import io
import unicodedata
from enum import Enum, auto
from functools import cache, lru_cache
from importlib import resources

import pymupdf_fonts
from PIL import ImageFont, features

_CJK_PACKAGE, _CJK_FILE = "noto_cjk_sans_jp_bold", "NotoSansCJKjp-Bold.otf"
CAN_SHAPE = bool(features.check_feature("raqm"))

_SHAPED_SCRIPTS = ("ARABIC", "HEBREW", "THAI", "DEVANAGARI")
_IN_NO_FONT = "\U0010ffff"
_TRIAL_SIZE = 24


class Face(Enum):
    """A typeface. Each is opened only when a picture first needs it."""

    FIRA = auto()
    CJK = auto()


@lru_cache(maxsize=16)
def font(face: Face, size: int, *, shaped: bool) -> ImageFont.FreeTypeFont:
    """Each size of FiraGO holds its own copy of the file, so the pictures use few sizes."""
    layout = ImageFont.Layout.RAQM if shaped else ImageFont.Layout.BASIC
    if face is Face.CJK:
        return ImageFont.truetype(str(resources.files(_CJK_PACKAGE) / _CJK_FILE), size, layout_engine=layout)
    return ImageFont.truetype(io.BytesIO(_fira_file()), size, layout_engine=layout)


@cache
def _fira_file() -> bytes:
    return bytes(pymupdf_fonts.myfont("figbo"))


@lru_cache(maxsize=8_192)
def face_for(character: str) -> Face | None:
    """The first typeface that can draw the character properly on this host. A space needs none."""
    if character.isspace() or (not CAN_SHAPE and needs_shaping(character)):
        return None
    if _has_glyph(Face.FIRA, character):
        return Face.FIRA
    if _has_glyph(Face.CJK, character):
        return Face.CJK
    return None


def needs_shaping(character: str) -> bool:
    return unicodedata.name(character, "").startswith(_SHAPED_SCRIPTS)


def _has_glyph(face: Face, character: str) -> bool:
    # Pillow cannot list a font's characters, but it draws the same box for all that are missing.
    drawn = _pixels(face, character)
    return any(drawn) and drawn != _missing_glyph(face)


@cache
def _missing_glyph(face: Face) -> bytes:
    return _pixels(face, _IN_NO_FONT)


def _pixels(face: Face, character: str) -> bytes:
    return bytes(font(face, _TRIAL_SIZE, shaped=False).getmask(character, "L"))
