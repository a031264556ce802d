"""A server's settings, and the range of each."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple

from bot.core import InputError, Mode, Rules
from bot.core.chips import MAX_CHIPS, parse_amount
from bot.core.rules import parse_name

MOST_LISTED = 25
LONGEST_CHIP_NAME = 20


class Number(NamedTuple):
    label: str
    low: int
    high: int


NUMBERS = {
    "decks": Number("Decks", 1, 8),
    "min_bet": Number("Smallest bet", 1, MAX_CHIPS),
    "max_bet": Number("Largest bet", 1, MAX_CHIPS),
    "starting_chips": Number("Starting chips", 0, MAX_CHIPS),
    "daily_chips": Number("Daily chips", 0, MAX_CHIPS),
    "solo_seconds": Number("Seconds for a solo hand", 30, 3_600),
    "lobby_seconds": Number("Seconds for a lobby", 10, 600),
    "turn_seconds": Number("Seconds for a turn at a table", 10, 600),
    "rounds_per_day": Number("Rounds a day (0 for no cap)", 0, 100_000),
}
SWITCHES = ("dealer_hits_soft_17", "double_after_split", "surrender", "hints", "pictures")


@dataclass(frozen=True, slots=True)
class Settings:
    """Amounts are whole chips. Empty `channels` or `roles` allow all."""

    mode: Mode = Mode.CASINO
    rules: Rules = field(default_factory=Rules)
    min_bet: int = 10
    max_bet: int = 10_000
    starting_chips: int = 1_000
    daily_chips: int = 200
    solo_seconds: int = 600
    lobby_seconds: int = 30
    turn_seconds: int = 30
    rounds_per_day: int = 0
    channels: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()
    chip_name: str = "chips"
    hints: bool = True
    pictures: bool = True
    season: int = 1

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    def value(self, key: str) -> Any:
        return getattr(self.rules if key in Rules.__match_args__ else self, key)

    def changed(self, typed: Mapping[str, str]) -> Settings:
        """These settings with values as an admin gave them. Raises InputError, with the range, for a bad one."""
        values = {key: _parse(key, text) for key, text in typed.items()}
        rules = {key: values.pop(key) for key in Rules.__match_args__ if key in values}
        settings = replace(self, rules=replace(self.rules, **rules), **values)
        if settings.min_bet > settings.max_bet:
            raise InputError(f"Smallest bet must be from 1 to the largest bet, {settings.max_bet:,}.")
        return settings


@lru_cache(maxsize=1_024)
def from_json(text: str) -> Settings:
    stored = json.loads(text)
    readers: dict[str, Any] = {"mode": Mode, "rules": Rules.from_json, "channels": tuple, "roles": tuple}
    return Settings(**{key: readers[key](value) if key in readers else value for key, value in stored.items()})


def _parse(key: str, text: str) -> Any:
    if key in NUMBERS:
        label, low, high = NUMBERS[key]
        if (number := parse_amount(text)) is None or not low <= number <= high:
            raise InputError(f"{label} must be a whole number from {low:,} to {high:,}.")
        return number
    if key in SWITCHES and text in ("on", "off"):
        return text == "on"
    if key == "mode":
        return parse_name(Mode, text)
    if key == "blackjack_pays":
        return text
    if key == "chip_name":
        name = " ".join(text.split())
        if not 1 <= len(name) <= LONGEST_CHIP_NAME or not name.isprintable():
            raise InputError(f"The name for chips must have 1 to {LONGEST_CHIP_NAME} visible characters.")
        return name
    if key in ("channels", "roles"):
        ids = [parse_amount(each) for each in text.split()]
        if len(ids) > MOST_LISTED or None in ids:
            raise InputError(f"Choose from 0 to {MOST_LISTED} {key}.")
        return tuple(ids)
    raise InputError("That is not a setting. Open `/blackjack-admin settings` again.")
