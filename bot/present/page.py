"""The words and the picture of a message, with nothing of Discord's in them."""

import re
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

# A page's body fits a plain message, with its title and footer, so that it can be sent without an embed.
ROOM = 1_850
HASH_DIGITS = 32
LONGEST_ALT = 1_024


class Tone(IntEnum):
    """The colour of an embed's edge."""

    TABLE = 0x146C4C
    WIN = 0xF4C85C
    LOSS = 0xC81C30
    EVEN = 0x99A3AD

    @staticmethod
    def of(lead: int) -> "Tone":
        if lead == 0:
            return Tone.EVEN
        return Tone.WIN if lead > 0 else Tone.LOSS


class Picture(NamedTuple):
    """A PNG, with its description for screen readers."""

    png: bytes
    alt: str


class Choice(NamedTuple):
    """One option of a menu."""

    value: str
    label: str
    description: str = ""
    chosen: bool = False


class Attachment(NamedTuple):
    """A file to download. `if_refused` is said in place of the message if Discord does not take it."""

    name: str
    content: bytes
    if_refused: str


@dataclass(frozen=True, slots=True)
class Page:
    """The text of one message, which can be sent as an embed or as plain text."""

    title: str
    body: str
    footer: str = ""
    tone: Tone = Tone.TABLE

    @property
    def headed(self) -> str:
        """The page as one text, like `plain`, but with its title as a heading. For a page that never has an embed."""
        return f"### {self.title}" + self.plain.removeprefix(f"**{self.title}**")

    @property
    def plain(self) -> str:
        return f"**{self.title}**\n{self.body}" + (f"\n-# {self.footer}" if self.footer else "")


def paragraphs(*groups: list[str]) -> str:
    text = "\n\n".join("\n".join(lines) for lines in groups if lines)
    return text.replace("。 ", "。")  # Sentences are joined with a space, which this full stop has built in.


def sentences(*parts: str) -> str:
    """Sentences on one line. Japanese marks have their space built in."""
    return re.sub("(?<=[。！？]) ", "", " ".join(filter(None, parts)))
