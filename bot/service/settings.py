"""A server's settings, and the values that each takes."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple

from bot.core import Mode, Rules
from bot.core.chips import MAX_CHIPS, parse_amount, parse_bet
from bot.core.house_rules import HOUSE_RULES, PRESETS
from bot.service import languages
from bot.service.chip_names import USUAL_CHIP_NAME, read_chip_name, without_chip_name
from bot.service.refusals import OutdatedButton

MOST_LISTED = 25
ID_LISTS = ("channels", "roles")


class Range(NamedTuple):
    """The lowest and the highest value of a setting."""

    low: int
    high: int


NUMBERS = {
    **{name: Range(rule.values[0], rule.values[-1]) for name, rule in HOUSE_RULES.items() if rule.is_number},
    "min_bet": Range(1, MAX_CHIPS),
    "max_bet": Range(1, MAX_CHIPS),
    "starting_chips": Range(0, MAX_CHIPS),
    "daily_chips": Range(0, MAX_CHIPS),
    "solo_seconds": Range(30, 3_600),
    "lobby_seconds": Range(10, 600),
    "turn_seconds": Range(10, 600),
    "rounds_per_day": Range(0, 100_000),
    "min_account_days": Range(0, 3_650),
}
SWITCHES = ("hints", "pictures", "quiet", "nudges", "lasting_shoe", "private_hands")


def spelled(value: object) -> str:
    """A value as a button's id gives it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


_CHOICES: dict[str, dict[str, Any]] = {
    key: {spelled(value): value for value in values}
    for key, values in (
        *((name, rule.values) for name, rule in HOUSE_RULES.items() if not rule.is_number),
        *((key, (True, False)) for key in SWITCHES),
        ("mode", tuple(Mode)),
        ("preset", tuple(PRESETS)),
    )
}


class Change(NamedTuple):
    """What came of the values that an admin gave. The good ones are saved even if others are bad."""

    settings: Settings
    saved: dict[str, tuple[Any, Any]]  # Before and after, of those that differ. None is a list that allowed nobody.
    faults: dict[str, Range | None]  # A number comes with its range.
    crossed_bets: Range | None = None  # A smallest bet above the largest. Neither is saved.


@dataclass(frozen=True, slots=True)
class Settings:
    """One server's settings.

    Amounts are whole chips. Empty `channels` or `roles` allow all, unless they are among `emptied_lists`.
    """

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
    min_account_days: int = 0
    channels: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()
    pruned: tuple[str, ...] = ()  # The lists that have lost a deleted channel or role since an admin set them.
    chip_name: str = USUAL_CHIP_NAME
    hints: bool = True
    pictures: bool = True
    quiet: bool = False
    nudges: bool = True
    lasting_shoe: bool = False
    private_hands: bool = False  # For a player who has not chosen.
    language: str = languages.AUTO
    season: int = 1
    season_began: float = 0

    @property
    def emptied_lists(self) -> tuple[str, ...]:
        """The lists whose last channel or role was deleted. Nobody may play until an admin sets them again."""
        return tuple(key for key in self.pruned if not self.value(key))

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    def value(self, key: str) -> Any:
        return getattr(self.rules if key in HOUSE_RULES else self, key)

    def allows_bet(self, bet: int) -> bool:
        return bet == 0 or self.min_bet <= bet <= self.max_bet

    def read_bet(self, text: str | None, funds_tenths: int) -> int:
        text = text and without_chip_name(text, self.chip_name)
        return parse_bet(text, funds_tenths=funds_tenths, minimum=self.min_bet, maximum=self.max_bet)

    def changed(self, typed: Mapping[str, str]) -> Change:
        """These settings with values as an admin gave them."""
        parsed = {key: _parse(key, text) for key, text in typed.items()}
        if preset := parsed.pop("preset", None):
            parsed = asdict(PRESETS[preset]) | parsed
        faults = {key: NUMBERS.get(key) for key, value in parsed.items() if value is None}
        values = {key: value for key, value in parsed.items() if value is not None and value != self.value(key)}
        bets = Range(values.get("min_bet", self.min_bet), values.get("max_bet", self.max_bet))
        crossed = bets if bets.low > bets.high else None
        if crossed:
            values = {key: value for key, value in values.items() if key not in ("min_bet", "max_bet")}
        saved = {key: (self.value(key), value) for key, value in values.items()}
        saved |= {key: (None, parsed[key]) for key in self.emptied_lists if key in parsed}
        rules = replace(self.rules, **{key: values.pop(key) for key in saved if key in HOUSE_RULES})
        pruned = tuple(key for key in self.pruned if key not in typed)
        return Change(replace(self, rules=rules, pruned=pruned, **values), saved, faults, crossed)


def changed_rules(rules: Rules, key: str, picked: str) -> Rules:
    """These house rules after a pick from the menu of one rule, or of the presets."""
    if key not in (*HOUSE_RULES, "preset") or (value := _parse(key, picked)) is None:
        raise OutdatedButton
    return PRESETS[value] if key == "preset" else replace(rules, **{key: value})


@lru_cache(maxsize=1_024)
def from_json(text: str) -> Settings:
    stored = json.loads(text)
    readers: dict[str, Any] = {
        "mode": Mode,
        "rules": Rules.from_json,
        "channels": tuple,
        "roles": tuple,
        "pruned": tuple,
    }
    return Settings(**{key: readers[key](value) if key in readers else value for key, value in stored.items()})


def _parse(key: str, text: str) -> Any:
    """None for a value that someone typed wrongly. What only an outdated button can send is refused."""
    if key in NUMBERS:
        number = parse_amount(text)
        return number if number is not None and NUMBERS[key].low <= number <= NUMBERS[key].high else None
    if key == "chip_name":
        return read_chip_name(text)
    if key in _CHOICES and text.strip().lower() in _CHOICES[key]:
        return _CHOICES[key][text.strip().lower()]
    if key == "language" and (code := text if text == languages.AUTO else languages.catalogue_for(text)):
        return code
    if key in ID_LISTS:
        ids = tuple(parse_amount(each) for each in text.split())
        if len(ids) <= MOST_LISTED and None not in ids:
            return ids
    raise OutdatedButton
