"""What a server calls its chips: `coins`, or with a singular `coin/coins`. Either may hold a server's emoji."""

import re
from typing import NamedTuple

from bot.core.chips import tidy_amount

USUAL_CHIP_NAME = "chips"
LONGEST_CHIP_NAME = 20
SERVER_EMOJI = re.compile(r"<a?:(\w{2,32}):[0-9]{17,20}>", re.ASCII)
_EMOJI_AT_AN_END = re.compile(r"^\W+|\W+$")


class ChipName(NamedTuple):
    """The name of one chip, and of several."""

    singular: str
    plural: str

    @staticmethod
    def of(setting: str) -> "ChipName":
        forms = [each.strip() for each in setting.split("/")]
        return ChipName(*forms) if len(forms) == 2 and all(forms) else ChipName(setting, setting)


def read_chip_name(typed: str) -> str | None:
    """The setting as it is stored, or None if it will not do. An emoji counts as one character."""
    setting = " ".join(typed.split())
    fits = all(1 <= len(SERVER_EMOJI.sub("*", form)) <= LONGEST_CHIP_NAME for form in ChipName.of(setting))
    one_emoji_each = all(len(SERVER_EMOJI.findall(form)) <= 1 for form in ChipName.of(setting))
    return setting if fits and one_emoji_each and setting.isprintable() else None


def folded(typed: str) -> str:
    """Text as it is compared, whatever its case. Turkish has two letters i, and capitals can lose which it was."""
    return tidy_amount(typed).casefold().replace("i\u0307", "i").replace("ı", "i")


def without_chip_name(bet: str, setting: str) -> str:
    """A typed bet without the word for chips after its amount: the server's, in any form, or the usual one."""
    names = {spelling for form in ChipName.of(setting) for spelling in _spellings(form)} | {USUAL_CHIP_NAME, "chip"}
    any_name = "|".join(re.escape(name).replace(r"\ ", " ?") for name in names if name)
    # A pasted suggestion ends with its value, in brackets.
    found = re.fullmatch(rf"([0-9].{{0,39}}?) ?(?:{any_name})(?: \([^()]*\))?", folded(bet))
    return found[1] if found else bet


def _spellings(form: str) -> list[str]:
    """A name whole, its words alone and its emoji alone. A server's emoji may arrive as `:name:`."""
    words = _EMOJI_AT_AN_END.sub("", SERVER_EMOJI.sub(" ", form))
    with_emoji = (form, form.replace(words, ""))
    return [folded(each) for each in (words, *with_emoji, *(SERVER_EMOJI.sub(r":\1:", each) for each in with_emoji))]
