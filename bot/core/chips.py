"""Amounts. Bets are whole chips; everything that can be won is counted in tenths, so payouts are exact."""

import re
import unicodedata
from enum import Enum, auto

from bot.core.errors import InputError

MAX_CHIPS = 1_000_000_000

# Thousands are grouped by threes, with one kind of separator throughout.
_WHOLE = r"[0-9]{1,20}|[1-9][0-9]{0,2}(?P<gap>[, \u00a0\u202f\u3000])[0-9]{3}(?:(?P=gap)[0-9]{3}){0,5}"
_AMOUNT = re.compile(rf"(?P<whole>{_WHOLE})(?:(?:\.(?P<part>[0-9]{{1,9}}))? ?(?P<unit>[km]))?")
_SUGGESTED = re.compile(r" \([^()]*\)$")


def in_tenths(chips: int) -> int:
    return chips * 10


def whole_chips(tenths: int) -> int:
    """The chips that can be bet, without any odd tenths."""
    return tenths // 10


def format_chips(tenths: int, *, signed: bool = False) -> str:
    whole, part = divmod(abs(tenths), 10)
    sign = "-" if tenths < 0 else ""
    if signed and tenths > 0:
        sign = "+"
    return f"{sign}{whole:,}.{part}" if part else f"{sign}{whole:,}"


def chips_json(tenths: int) -> int | float:
    return tenths / 10 if tenths % 10 else tenths // 10


def plain_digits(text: str) -> str:
    """Text from any keyboard, with its digits in ASCII and its full-width forms narrow. `²` is no digit."""
    if text.isascii():
        return text
    narrow = (unicodedata.normalize("NFKC", each) if "\uff01" <= each <= "\uff5e" else each for each in text)
    return "".join(str(unicodedata.decimal(each, each)) for each in narrow)


def parse_amount(text: str) -> int | None:
    """The whole number meant by `100`, `1,000`, `1 000` or `2.5k`, or None."""
    match = _AMOUNT.fullmatch(plain_digits(text).strip().lower())
    if match is None:
        return None
    part = match["part"] or ""
    scale = {"k": 1_000, "m": 1_000_000, None: 1}[match["unit"]]
    amount, fraction = divmod(int(re.sub("[^0-9]", "", match["whole"]) + part) * scale, int(10 ** len(part)))
    return None if fraction else amount


class BetProblem(Enum):
    UNREADABLE = auto()
    TOO_SMALL = auto()
    TOO_BIG = auto()
    TOO_FEW_CHIPS = auto()


class BadBet(InputError):
    """Its fields let `bot.present` word it in the reader's language."""

    def __init__(self, problem: BetProblem, *, funds_tenths: int, minimum: int, maximum: int) -> None:
        self.problem, self.funds_tenths, self.minimum, self.maximum = problem, funds_tenths, minimum, maximum
        cause = {
            BetProblem.UNREADABLE: "That is not a bet. You can write 100, 2.5k, half or all.",
            BetProblem.TOO_SMALL: "That bet is too small.",
            BetProblem.TOO_BIG: "That bet is too big.",
            BetProblem.TOO_FEW_CHIPS: f"You have {format_chips(funds_tenths)}, which does not cover that bet.",
        }[problem]
        super().__init__(
            f"{cause} Bet a whole number from {minimum:,} to {maximum:,}, or 0 to play for the score alone."
        )


def parse_bet(text: str | None, *, funds_tenths: int, minimum: int, maximum: int) -> int:
    """The bet in whole chips: 0, or within the table's limits and the player's funds."""
    funds = whole_chips(funds_tenths)
    # After a paste, Discord sends a suggestion's label in place of its value: `half (500)`.
    word = _SUGGESTED.sub("", plain_digits(text or "").strip().lower())
    if not word:
        return minimum if funds >= minimum else 0
    share = {"all": funds, "half": funds // 2}.get(word)
    bet = parse_amount(word) if share is None else min(share, maximum)
    if bet is None:
        problem = BetProblem.UNREADABLE
    elif bet > maximum:
        problem = BetProblem.TOO_BIG
    elif bet > funds or 0 < bet <= funds < minimum:
        problem = BetProblem.TOO_FEW_CHIPS
    elif 0 < bet < minimum:
        problem = BetProblem.TOO_SMALL
    else:
        return bet
    raise BadBet(problem, funds_tenths=funds_tenths, minimum=minimum, maximum=maximum)
