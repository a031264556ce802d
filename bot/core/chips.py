"""Amounts. Bets are whole chips; everything that can be won is counted in tenths, so payouts are exact."""

import re

from bot.core.errors import InputError

MAX_CHIPS = 1_000_000_000

# Thousands are grouped by threes, with one kind of separator throughout.
_WHOLE = r"[0-9]{1,20}|[1-9][0-9]{0,2}(?P<gap>[, \u00a0\u202f])[0-9]{3}(?:(?P=gap)[0-9]{3}){0,5}"
_AMOUNT = re.compile(rf"(?P<whole>{_WHOLE})(?:(?:\.(?P<part>[0-9]{{1,9}}))? ?(?P<unit>[km]))?")


def format_chips(tenths: int, *, signed: bool = False) -> str:
    whole, part = divmod(abs(tenths), 10)
    sign = "-" if tenths < 0 else "+" if signed and tenths else ""
    return f"{sign}{whole:,}.{part}" if part else f"{sign}{whole:,}"


def chips_json(tenths: int) -> int | float:
    return tenths / 10 if tenths % 10 else tenths // 10


def parse_amount(text: str) -> int | None:
    """The whole number meant by `100`, `1,000`, `1 000` or `2.5k`, or None."""
    match = _AMOUNT.fullmatch(text.strip().lower())
    if match is None:
        return None
    part = match["part"] or ""
    scale = {"k": 1_000, "m": 1_000_000, None: 1}[match["unit"]]
    amount, fraction = divmod(int(re.sub("[^0-9]", "", match["whole"]) + part) * scale, int(10 ** len(part)))
    return None if fraction else amount


def parse_bet(text: str | None, *, funds_tenths: int, minimum: int, maximum: int) -> int:
    """The bet in whole chips: 0, or within the table's limits and the player's funds."""
    funds = funds_tenths // 10
    word = (text or "").strip().lower()
    if not word:
        return minimum if funds >= minimum else 0
    bet = min(funds // (2 if word == "half" else 1), maximum) if word in ("all", "half") else parse_amount(word)
    allowed = f"Bet a whole number from {minimum:,} to {maximum:,}, or 0 to play for the score alone."
    if bet is None:
        raise InputError(f"{allowed} You can also write 2.5k, half or all.")
    if bet and not minimum <= bet <= maximum:
        raise InputError(f"That bet is too {'small' if bet < minimum else 'big'}. {allowed}")
    if bet > funds:
        have = f"You have {format_chips(funds_tenths)}, which does not cover a bet of {bet:,}."
        less = f"Bet from {minimum:,} to {funds:,}, or" if funds >= minimum else "Bet"
        raise InputError(
            f"{have} {less} 0 to play for the score alone. The table takes from {minimum:,} to {maximum:,}."
        )
    return bet
