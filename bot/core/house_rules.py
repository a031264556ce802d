"""The house rules. Each is declared once, in `Rules`: flags, settings, the panel and records follow from that."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from bot.core.errors import InputError, quoted

_Value = TypeVar("_Value", bool, int, str)

_ON_OR_OFF = (True, False)
# A record always names these, and any other rule only where it is not at its default.
_BASIC_RULES = ("decks", "dealer_hits_soft_17", "blackjack_pays", "double_after_split", "surrender")
# A soft hand totals 12 or more, so the narrow ranges hold hard hands alone.
_DOUBLING_TOTALS = {"any": range(2, 22), "9-11": range(9, 12), "10-11": range(10, 12)}


def _rule(default: _Value, values: Sequence[_Value]) -> _Value:
    return field(default=default, metadata={"values": tuple(values)})


@dataclass(frozen=True, slots=True)
class Rules:
    """House rules. They matter in `casino` alone. Callers may give them by position, so add new ones last."""

    decks: int = _rule(6, range(1, 9))
    dealer_hits_soft_17: bool = _rule(False, _ON_OR_OFF)
    blackjack_pays: str = _rule("3:2", ("3:2", "6:5"))
    double_after_split: bool = _rule(True, _ON_OR_OFF)
    surrender: bool = _rule(True, _ON_OR_OFF)
    double_on: str = _rule("any", tuple(_DOUBLING_TOTALS))
    resplit_aces: bool = _rule(False, _ON_OR_OFF)
    peek: bool = _rule(True, _ON_OR_OFF)

    def __post_init__(self) -> None:
        for rule in HOUSE_RULES.values():
            rule.check(getattr(self, rule.name))

    @staticmethod
    def from_json(given: object) -> Rules:
        """Read a record's `rules`. Missing keys take their defaults."""
        if given is None:
            return Rules()
        if not isinstance(given, Mapping):
            raise InputError('rules must be an object, like {"decks": 6}.')
        if unknown := [key for key in given if key not in HOUSE_RULES]:
            raise InputError(f"{quoted(unknown[0])} is not a house rule. The rules are {', '.join(HOUSE_RULES)}.")
        return Rules(**{key: whole(value) for key, value in given.items()})

    def to_json(self) -> dict[str, Any]:
        return {
            name: getattr(self, name)
            for name, rule in HOUSE_RULES.items()
            if name in _BASIC_RULES or getattr(self, name) != rule.default
        }

    @property
    def blackjack_tenths(self) -> int:
        """What a blackjack wins for each chip bet."""
        wins, staked = self.blackjack_pays.split(":")
        return 10 * int(wins) // int(staked)

    @property
    def offers_surrender(self) -> bool:
        """Surrender comes after the peek, so a game with no peek has none."""
        return self.surrender and self.peek

    @property
    def doubling_totals(self) -> range:
        return _DOUBLING_TOTALS[self.double_on]


@dataclass(frozen=True, slots=True)
class HouseRule:
    """One field of `Rules`: a switch, a number in a range, or one of a few texts."""

    name: str
    default: Any
    values: tuple[Any, ...]

    @property
    def is_switch(self) -> bool:
        return type(self.default) is bool

    @property
    def is_number(self) -> bool:
        return type(self.default) is int

    def check(self, value: object) -> None:
        if isinstance(value, bool) == self.is_switch and isinstance(value, type(self.default)) and value in self.values:
            return
        if self.is_switch:
            allowed = "true or false"
        elif self.is_number:
            allowed = f"a whole number from {self.values[0]} to {self.values[-1]}"
        else:
            allowed = " or ".join(f'"{each}"' for each in self.values)
        raise InputError(f"{self.name} must be {allowed}, not {quoted(value)}.")


HOUSE_RULES = {each.name: HouseRule(each.name, each.default, each.metadata["values"]) for each in fields(Rules)}

PRESETS: dict[str, Rules] = {
    "strip": Rules(),
    "atlantic": Rules(decks=8),
    "downtown": Rules(decks=2, dealer_hits_soft_17=True, surrender=False),
    "single": Rules(decks=1, dealer_hits_soft_17=True, blackjack_pays="6:5", double_after_split=False, surrender=False),
    "common": Rules(dealer_hits_soft_17=True, surrender=False),
    "european": Rules(surrender=False, double_on="9-11", peek=False),
}


def whole(value: Any) -> Any:
    """Some programs write 6 as 6.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value
