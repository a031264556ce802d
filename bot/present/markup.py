"""Discord's markup, and the one place where users' text is made safe."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.core import Card

DETAIL = "└ "  # Starts a line that says more about the one above.
AS_TEXT = "\ufe0e"
_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji need these two.
_MARKUP = re.compile(r"[\\*_~|`\[\]<>#]")
# After these, an unseen space stops a mention, a timestamp, an emoji code or a link from forming.
_TRIGGERS = re.compile(r"[@<:]|\.(?=[A-Za-z]{2})")


@lru_cache(maxsize=4_096)
def safe(text: str, longest: int = 32) -> str:
    """Someone's text, to be shown as it was typed. Never put it at the start of a line."""
    kept = (
        " " if each.isspace() else each
        for each in text
        if each.isspace() or each in _JOINERS or unicodedata.category(each) not in ("Cc", "Cf", "Cs")
    )
    text = " ".join("".join(kept).split())
    text = text if len(text) <= longest else text[: longest - 1] + "…"
    escaped = _TRIGGERS.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", text))
    # Isolating right-to-left text keeps it from reordering the numbers beside it.
    return f"\u2068{escaped}\u2069" if any(unicodedata.bidirectional(each) in ("R", "AL") for each in text) else escaped


def cards(hand: Iterable[Card], *, hidden: bool = False) -> str:
    """Cards as inline code.

    As emoji, ♠ and ♣ barely show on a dark theme, so each is followed by `AS_TEXT`, which asks for its plain form.
    """
    symbols = [card.symbol + AS_TEXT if card.suit in ("S", "C") else card.symbol for card in hand]
    if hidden:
        symbols.append("??")
    return f"`{' '.join(symbols)}`"


def when(moment: float, style: str = "R") -> str:
    """A timestamp, which Discord shows in each reader's own time."""
    return f"<t:{moment:.0f}:{style}>"


def channels(ids: Iterable[int]) -> str:
    return " ".join(f"<#{each}>" for each in ids)


def roles(ids: Iterable[int]) -> str:
    return " ".join(f"<@&{each}>" for each in ids)


def users(ids: Iterable[int]) -> str:
    return " ".join(f"<@{each}>" for each in ids)


def length(text: str) -> int:
    """A text's length in UTF-16 units, the larger of the two ways in which Discord may count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
