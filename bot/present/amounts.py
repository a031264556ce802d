"""Reading an amount as the player's language writes it. What could mean two amounts is never guessed."""

import re
from functools import lru_cache

from bot.core.chips import parse_amount, tidy_amount
from bot.present.language import Language
from bot.service.refusals import AmbiguousAmount

_DOTTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_UNITS = str.maketrans({"к": "k", "м": "m"})
_TEN_THOUSAND = "万"


def in_plain_digits(typed: str, language: Language) -> str:
    """An amount as English digits, or a word for one, like `half`, in English. Other text is left as it is."""
    text, times = tidy_amount(typed), 1
    if word := _bet_words(language).get(text):
        return word
    for name in _chip_names(language):
        text = text.removesuffix(name)
    text = text.strip().translate(_UNITS)
    if text.endswith(_TEN_THOUSAND):
        text, times = text.removesuffix(_TEN_THOUSAND) + "k", 10
    mark = "," if language.decimal_mark == "," else "."  # English forms hold in every language too.
    amounts = [each for each in {parse_amount(text), parse_amount(text, mark)} if each is not None]
    if len(amounts) > 1 or (language.group_mark != "." and _DOTTED_THOUSANDS.fullmatch(text)):
        raise AmbiguousAmount(typed)
    return str(amounts[0] * times) if amounts else typed


@lru_cache(maxsize=32)
def _bet_words(language: Language) -> dict[str, str]:
    words = {
        "half": language.say_as("typed as a bet", "half"),
        "all": language.say_as("typed as a bet", "all, all in, all-in, allin, maximum"),
        "min": language.say_as("typed as a bet", "minimum"),
    }
    return {each.strip(): meaning for meaning, listed in words.items() for each in listed.split(",")}


@lru_cache(maxsize=32)
def _chip_names(language: Language) -> list[str]:
    """Each form of the word, longest first."""
    names = {language.plural("{count} chip", "{count} chips", count).lower().strip("125 ") for count in (1, 2, 5)}
    return sorted({*names, "chips", "chip"}, key=len, reverse=True)
