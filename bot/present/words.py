"""Small pieces of wording, and the one place where users' text is made safe."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.core import Card, Move, Outcome
from bot.core.chips import format_chips
from bot.service.settings import Settings

MOVE_LABELS = {move: move.capitalize() for move in Move} | {Move.INSURE: "Insurance", Move.DECLINE: "No insurance"}
OUTCOME_WORDS = {outcome: outcome.capitalize() for outcome in Outcome} | {
    Outcome.LOSE: "Loss",
    Outcome.SURRENDER: "Surrendered",
}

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


def name(raw: str, longest: int = 32) -> str:
    return f"**{safe(raw, longest) or 'Someone'}**"


def chips(tenths: int, settings: Settings, *, signed: bool = False) -> str:
    return f"{format_chips(tenths, signed=signed)} {safe(settings.chip_name)}"


def cards(hand: Iterable[Card], *, hidden: bool = False) -> str:
    """As emoji, black suits barely show on a dark theme. Inline code and the selector both ask for text."""
    symbols = (card.symbol + AS_TEXT * (card.suit in ("S", "C")) for card in hand)
    return f"`{' '.join(symbols)}{' ??' * hidden}`"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def record(wins: int, losses: int, ties: int) -> str:
    return f"{wins:,} won, {losses:,} lost, {ties:,} tied"


def when(moment: float, style: str = "R") -> str:
    """Discord shows this in each reader's own time."""
    return f"<t:{moment:.0f}:{style}>"


def duration(seconds: int) -> str:
    return counted(seconds, "second") if seconds % 60 else counted(seconds // 60, "minute")
