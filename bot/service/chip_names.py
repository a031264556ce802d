"""What a server calls its chips: `coins`, or with a singular `coin/coins`. Either may hold a server's emoji."""

import re
from typing import NamedTuple

USUAL_CHIP_NAME = "chips"
LONGEST_CHIP_NAME = 20
SERVER_EMOJI = re.compile(r"<a?:(\w{2,32}):[0-9]{17,20}>", re.ASCII)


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
