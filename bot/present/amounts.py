"""Reading an amount as the player's language writes it. What could mean two amounts is never guessed."""

import re
from fractions import Fraction
from functools import lru_cache

from bot.core.chips import parse_amount, parse_number
from bot.present.language import Language
from bot.service.chip_names import folded
from bot.service.refusals import AmbiguousAmount

_DOTTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_UNITS = str.maketrans({"к": "k", "м": "m"})
_TEN_THOUSAND = "万"
_AMOUNT_AND_NAME = re.compile(
    r"(?P<amount>[0-9][0-9.,'’ 万]{0,39}+"
    r"(?:[kmкм](?=$|[ <\u2600-\U0010ffff]|chip))?)"  # A unit, unless it only begins a word, like `marks`.
    r" ?(?P<name>(?![km]$)[^0-9.,' ].*)?"
)


def in_plain_digits(typed: str, language: Language) -> str:
    """An amount as English digits, or a word for one, like `half`, in English. Other text is left as it is.

    The language's word for chips is dropped. Any other word after the amount is kept: it may be the server's own.
    """
    text = folded(typed)
    if word := _bet_words(language).get(text):
        return word
    if (found := _AMOUNT_AND_NAME.fullmatch(text)) is None:
        return typed
    digits, name = found["amount"].strip().translate(_UNITS), found["name"]
    marks = {".", "," if language.decimal_mark == "," else "."}  # English forms hold in every language too.
    amounts = {_amount(digits, mark) for mark in marks} - {None}
    if len(amounts) > 1 or (language.group_mark != "." and _DOTTED_THOUSANDS.fullmatch(digits)):
        raise AmbiguousAmount(typed)
    if not amounts:
        return typed
    return f"{amounts.pop()} {name}" if name and name not in _chip_names(language) else str(amounts.pop())


def _amount(digits: str, decimal_mark: str) -> int | None:
    """What `parse_amount` reads, and also `1.5万` and `1万5000`."""
    high, in_ten_thousands, low = (each.strip() for each in digits.partition(_TEN_THOUSAND))
    if not in_ten_thousands:
        return parse_amount(digits, decimal_mark)
    number, rest = parse_number(high, decimal_mark), parse_amount(low or "0", decimal_mark)
    is_unclear = len(low) == 1 or (low and decimal_mark in high)  # In speech, 1万5 is 15,000.
    if number is None or rest is None or rest >= 10_000 or is_unclear:
        return None
    amount = Fraction(number) * 10_000 + rest
    return amount.numerator if amount.denominator == 1 else None


@lru_cache(maxsize=32)
def _bet_words(language: Language) -> dict[str, str]:
    words = {
        "half": language.say_as("typed as a bet", "half"),
        "all": language.say_as("typed as a bet", "all, all in, all-in, allin, maximum"),
        "min": language.say_as("typed as a bet", "minimum"),
    }
    return {folded(each): meaning for meaning, listed in words.items() for each in listed.split(",")}


@lru_cache(maxsize=32)
def _chip_names(language: Language) -> set[str]:
    """Each form of the word, and the English ones."""
    names = {folded(language.plural("{count} chip", "{count} chips", count)).strip("125 ") for count in (1, 2, 5)}
    return {*names, "chips", "chip"}
