"""The cards that a player has not seen, as ten counts: aces, 2 to 9, and ten-value cards."""

from collections.abc import Iterable
from functools import lru_cache

from bot.core import Card, InputError
from bot.core.cards import shoe_counts
from bot.core.errors import quoted
from bot.core.house_rules import whole

Unseen = tuple[int, ...]

_NAMES = ("aces", *(f"{points}s" for points in range(2, 10)), "ten-value cards")


@lru_cache(maxsize=16)
def fresh_shoe(decks: int) -> Unseen:
    return tuple(shoe_counts(decks).values())


def is_fresh(shoe: Unseen) -> bool:
    return shoe == fresh_shoe(shoe[0] // 4)


def without(shoe: Unseen, cards: Iterable[Card]) -> Unseen:
    left = list(shoe)
    for card in cards:
        left[card.points - 1] -= 1
    return tuple(left)


def with_cards(shoe: Unseen, cards: Iterable[Card]) -> Unseen:
    held = list(shoe)
    for card in cards:
        held[card.points - 1] += 1
    return tuple(held)


def with_further_deck(shoe: Unseen) -> Unseen:
    return tuple(left + more for left, more in zip(shoe, fresh_shoe(1), strict=True))


def unseen_after(decks: int, seen: Iterable[Card]) -> Unseen:
    """What is left, the hole card included. A round that has run through its shoe has opened a further deck."""
    left = without(fresh_shoe(decks), seen)
    while min(left) < 0 or not any(left):
        left = with_further_deck(left)
    return left


def parse_unseen(given: object) -> Unseen | None:
    """Read a batch line's `unseen`, which may be absent."""
    if given is None:
        return None
    counts = tuple(map(whole, given)) if isinstance(given, list | tuple) else ()
    if len(counts) != 10 or not all(type(copies) is int and copies >= 0 for copies in counts):
        raise InputError(
            f"unseen must be ten whole numbers from 0 up, for A, 2 to 9 and ten-value cards, not {quoted(given)}."
        )
    return counts


def check_unseen(unseen: Unseen, decks: int, seen: Iterable[Card] = ()) -> None:
    """Refuse counts that no shoe of this many decks could be left with."""
    parse_unseen(unseen)
    if not any(unseen):
        raise InputError("unseen must hold at least one card.")
    for name, copies, most in zip(_NAMES, unseen, without(fresh_shoe(decks), seen), strict=True):
        if copies > most:
            raise InputError(f"unseen has {quoted(copies)} {name}, but a shoe of {decks} x 52 leaves {most} at most.")
