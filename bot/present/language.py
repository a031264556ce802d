"""A reader's language: whole sentences through gettext, and numbers as that language writes them.

Pass `say` and `plural` their text as literals, with named placeholders, so that it can be extracted.
"""

import gettext
from dataclasses import dataclass
from datetime import date

from bot.core.chips import format_chips


@dataclass(frozen=True, slots=True, eq=False)
class Language:
    catalogue: gettext.NullTranslations

    def say(self, sentence: str, /, **values: object) -> str:
        return self.catalogue.gettext(sentence).format_map(values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """The sentence's `{count}` is filled in."""
        return self.catalogue.ngettext(one, many, count).format(count=self.number(count), **values)

    @property
    def drawn(self) -> "Language":
        return self

    def date(self, day: date) -> str:
        return day.isoformat()

    def number(self, value: int) -> str:
        return f"{value:,}"

    def decimal(self, value: float, *, digits: int = 2, signed: bool = False) -> str:
        return f"{value:+,.{digits}f}" if signed else f"{value:,.{digits}f}"

    def percent(self, share: float, digits: int = 1) -> str:
        return f"{share:.{digits}%}"

    def chips(self, tenths: int, *, signed: bool = False) -> str:
        return format_chips(tenths, signed=signed)


ENGLISH = Language(gettext.NullTranslations())
