"""Reading an amount as the player's language writes it. What could mean two amounts is never guessed."""

import re

from bot.core.chips import parse_amount, plain_digits
from bot.present.language import Language
from bot.service.refusals import AmbiguousAmount

_DOTTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_UNITS = str.maketrans({"к": "k", "м": "m"})
_TEN_THOUSAND = "万"


def in_plain_digits(typed: str, language: Language) -> str:
    """What is no number, like `half`, is left for whoever reads it next."""
    text = plain_digits(typed).strip().lower().translate(_UNITS)
    times = 1
    if text.endswith(_TEN_THOUSAND):
        text, times = text.removesuffix(_TEN_THOUSAND) + "k", 10
    readings = {parse_amount(text)}  # English forms hold in every language.
    if language.decimal_mark == ",":
        as_english = text.translate(str.maketrans({",": ".", ".": "," if language.group_mark == "." else "?"}))
        readings.add(parse_amount(as_english))
    amounts = [each for each in readings if each is not None]
    if len(amounts) > 1 or (not amounts and _DOTTED_THOUSANDS.fullmatch(text)):
        raise AmbiguousAmount(typed)
    return str(amounts[0] * times) if amounts else typed
