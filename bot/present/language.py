"""A reader's language: whole sentences through gettext, and numbers as that language writes them.

Pass `say`, `say_as` and `plural` their text as literals, with named placeholders, so that it can be extracted.
"""

from __future__ import annotations

import gettext
import io
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.dates import format_date, format_interval
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import get_decimal_symbol, get_group_symbol

from bot.core.chips import format_chips
from bot.present import fonts
from bot.service import languages
from bot.service.languages import ENGLISH_CODE

_NO_BREAK_SPACE = "\u00a0"


class _Marks(NamedTuple):
    """How a language writes numbers. `percent` has braces where the number goes."""

    group: str
    decimal: str
    percent: str


class _Catalogue(NamedTuple):
    """A language's translations, and every letter that they use."""

    sentences: gettext.NullTranslations
    letters: str


class Language:
    """One language's sentences, and its way of writing numbers and dates. Each is loaded when it is first used."""

    def __init__(self, code: str, catalogue: gettext.NullTranslations | None = None) -> None:
        self.code = code
        if catalogue:
            self._catalogue = catalogue

    def __reduce__(self) -> tuple[Callable[[str], Language], tuple[str]]:
        return language_for, (self.code,)  # A worker process loads its own.

    @property
    def name(self) -> str:
        """In the language itself."""
        name = self._locale.get_display_name() or self.code
        return name[0].upper() + name[1:]

    @cached_property
    def drawn(self) -> Language:
        """The language for the words in pictures: English, where this host has no font for this one."""
        return self if all(map(fonts.face_for, _catalogue_of(self.code).letters)) else ENGLISH

    @property
    def group_mark(self) -> str:
        return self._marks.group

    @property
    def decimal_mark(self) -> str:
        return self._marks.decimal

    def say(self, sentence: str, /, **values: object) -> str:
        return self._catalogue.gettext(sentence).format_map(values)

    def translate(self, sentence: str) -> str:
        """For a sentence that `say` has already been given somewhere, with no placeholders."""
        return self._catalogue.gettext(sentence)

    def say_as(self, meaning: str, sentence: str, /, **values: object) -> str:
        """For words that English uses in more than one way."""
        return self._catalogue.pgettext(meaning, sentence).format_map(values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """The sentence's `{count}` is filled in."""
        return self._catalogue.ngettext(one, many, count).format(count=self.number(count), **values)

    def takes_singular(self, written: str) -> bool:
        """Whether a noun is singular after this number, as this language wrote it. In French it is after 1,5."""
        amount = abs(Decimal(written.replace(self.group_mark, "").replace(self.decimal_mark, ".")))
        return str(amount) == "1" or self._locale.plural_form(amount) == "one"

    def number(self, value: int) -> str:
        return f"{value:,}".translate(self._in_own_marks)

    def decimal(self, value: float, *, digits: int = 2, signed: bool = False) -> str:
        """What rounds to zero has no sign."""
        rounded = round(value, digits) or 0
        sign = "+" if signed and rounded else ""
        return f"{rounded:{sign},.{digits}f}".translate(self._in_own_marks)

    def percent(self, share: float, digits: int = 1) -> str:
        rounded = round(share * 100, digits)
        return ("-" if rounded < 0 else "") + self._marks.percent.format(self.decimal(abs(rounded), digits=digits))

    def chips(self, tenths: int, *, signed: bool = False) -> str:
        return format_chips(tenths, signed=signed).translate(self._in_own_marks)

    def weekday_letter(self, weekday: int) -> str:
        """The shortest name of a weekday, as over a calendar's column. Monday is 0."""
        return str(self._locale.days["stand-alone"]["narrow"][weekday])

    def weekday(self, weekday: int) -> str:
        """A weekday's name. Monday is 0."""
        return str(self._locale.days["stand-alone"]["wide"][weekday])

    def days(self, first: date, last: date) -> str:
        """A stretch of days, with no year."""
        return " ".join(format_interval(first, last, "MMMd", locale=self._locale).split())

    def date(self, day: date) -> str:
        return str(format_date(day, "long", self._locale)).replace("\u202f", " ")

    @cached_property
    def _catalogue(self) -> gettext.NullTranslations:
        return _catalogue_of(self.code).sentences

    @cached_property
    def _locale(self) -> Locale:
        return _locale_of(self.code)

    @cached_property
    def _marks(self) -> _Marks:
        if self.code == ENGLISH_CODE:
            return _Marks(",", ".", "{}%")  # Babel's data would take 5 MB.
        percent = self._locale.percent_formats[None]
        pattern = f"{percent.prefix[0]}{{}}{percent.suffix[0]}"
        found = get_group_symbol(self._locale), get_decimal_symbol(self._locale), pattern
        # Not every phone has the narrow space that some languages group with.
        return _Marks(*(each.replace("\u202f", _NO_BREAK_SPACE) for each in found))

    @cached_property
    def _in_own_marks(self) -> dict[int, str]:
        return str.maketrans({",": self.group_mark, ".": self.decimal_mark})


def _locale_of(code: str) -> Locale:
    try:
        return Locale.parse(code, sep="-")
    except (UnknownLocaleError, ValueError):
        return Locale.parse(code.partition("-")[0])


ENGLISH = Language(ENGLISH_CODE)


@lru_cache(maxsize=128)
def language_for(code: str) -> Language:
    """From Discord's code. One with no catalogue gets English."""
    catalogue = languages.catalogue_for(code)
    return ENGLISH if catalogue in (None, ENGLISH_CODE) else Language(code)


def _catalogue_of(code: str) -> _Catalogue:
    name = languages.catalogue_for(code)
    return _Catalogue(gettext.NullTranslations(), "") if name in (None, ENGLISH_CODE) else _compile(name)


@cache
def _compile(name: str) -> _Catalogue:
    """Compiled here, so that a changed `.po` file needs no further step."""
    with (languages.CATALOGUES / f"{name}.po").open("rb") as file:
        messages = read_po(file)
    compiled = io.BytesIO()
    write_mo(compiled, messages)
    compiled.seek(0)
    text = "".join("".join(message.string or "") for message in messages if message.id)
    return _Catalogue(gettext.GNUTranslations(compiled), "".join(filter(str.isalpha, set(text))))
