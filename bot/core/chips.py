"""Amounts. Bets are whole chips; everything that can be won is counted in tenths, so payouts are exact."""

import re
import unicodedata
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction

from bot.core.errors import InputError

MAX_CHIPS = 1_000_000_000

_LONGEST_TYPED = 40
_UNITS = {"k": 1_000, "m": 1_000_000}
# Digits are grouped with one kind of mark throughout: by threes, or by twos and a last three, as in India.
_NUMBERS = {
    decimal_mark: re.compile(
        rf"(?P<whole>[1-9][0-9]{{0,2}}(?P<gap>[{other_mark} '’])(?:[0-9]{{2,3}}(?P=gap))*[0-9]{{3}}|[0-9]+)"
        rf"(?:[{decimal_mark}](?P<part>[0-9]+))?"
    )
    for decimal_mark, other_mark in ((".", ","), (",", "."))
}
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


def tidy_amount(text: str) -> str:
    """An amount in plain digits and lower case, with single spaces and no currency sign."""
    text = " ".join(plain_digits(text).lower().split())
    return text.strip(" " + "".join(each for each in text if unicodedata.category(each) == "Sc"))


def parse_number(text: str, decimal_mark: str) -> Decimal | None:
    """The number meant by `1,000.5`, `1 000,5` or `1'000`, or None. Bets, settings and imports all read by this."""
    if (match := _NUMBERS[decimal_mark].fullmatch(text)) is None:
        return None
    return Decimal(f"{re.sub('[^0-9]', '', match['whole'])}.{match['part'] or ''}")


def parse_amount(text: str, decimal_mark: str = ".") -> int | None:
    """The whole number meant by `100`, `$1,000` or `2.5k`, or None. Only a unit allows decimals: `1.000` is not 1."""
    if len(text := tidy_amount(text)) > _LONGEST_TYPED:
        return None
    scale = _UNITS.get(text[-1:], 1)
    number = parse_number(text[:-1].rstrip() if scale > 1 else text, decimal_mark)
    if number is None or (scale == 1 and decimal_mark in text):
        return None
    amount = Fraction(number) * scale
    return amount.numerator if amount.denominator == 1 else None


class BetProblem(Enum):
    """What is wrong with a bet."""

    UNREADABLE = auto()
    TOO_SMALL = auto()
    TOO_BIG = auto()
    TOO_FEW_CHIPS = auto()


class BadBet(InputError):
    """A bet that cannot be taken. Its fields let `bot.present` word it in the reader's language."""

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
    share = {"all": funds, "max": funds, "half": funds // 2, "min": minimum}.get(word)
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
