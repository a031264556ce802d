"""Where a round's cards come from. A shoe always gives the same card for the same position."""

import hashlib
import hmac
import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from bot.core.cards import DECK, Card, parse_cards
from bot.core.errors import InputError
from bot.core.rules import Mode

_NUMBERS = 2**256


class Shoe(Protocol):
    """A source of cards, which gives the card at each position of a round."""

    def card(self, position: int) -> Card: ...


class StackedShoe:
    """A shoe that deals the given cards in order: `StackedShoe("AS 9D KH 7C")`."""

    def __init__(self, cards: str | Iterable[Card]) -> None:
        self._cards = parse_cards(cards) if isinstance(cards, str) else tuple(cards)

    def card(self, position: int) -> Card:
        if position >= len(self._cards):
            raise InputError(f"Too few cards: the round needs more than the {len(self._cards)} given.")
        return self._cards[position]


class FairShoe:
    """A shoe that draws from a secret and the players' seeds, as docs/fairness.md sets out.

    `gone` are the cards that left it in earlier rounds.
    """

    def __init__(
        self,
        secret: bytes,
        seeds: Sequence[str] = (),
        mode: Mode = Mode.CASINO,
        decks: int = 6,
        *,
        gone: Iterable[Card | str] = (),
    ) -> None:
        self._secret = secret
        self._prefix = ",".join(seeds)
        self._finite = Mode(mode).game.finite_shoe
        self._pool = list(Mode(mode).deck) * (decks if self._finite else 1)
        self._drawn: list[Card] = []
        if cards_gone := [each if isinstance(each, Card) else Card.parse(each) for each in gone]:
            taken = Counter(cards_gone)
            for card, copies in taken.items():
                if not self._finite or not card.suit or copies > decks:
                    raise InputError(f"{card} cannot be gone: this shoe does not hold that many, or never runs down.")
            # First occurrences go first, so a card that has gone twice is missing from the first two decks.
            gone_of = [(card, taken.get(card, 0)) for card in DECK]
            self._pool = [card for deck in range(decks) for card, copies in gone_of if copies <= deck]

    def card(self, position: int) -> Card:
        while len(self._drawn) <= position:
            self._pool = self._pool or list(DECK)
            index = self._uniform(len(self._drawn), len(self._pool))
            self._drawn.append(self._pool.pop(index) if self._finite else self._pool[index])
        return self._drawn[position]

    def _uniform(self, position: int, size: int) -> int:
        attempts = itertools.count()
        while True:
            message = f"{self._prefix}:{position}:{next(attempts)}".encode()
            # hmac.digest would hand the interpreter to another thread for every card.
            number = int.from_bytes(hmac.new(self._secret, message, "sha256").digest())
            if number < _NUMBERS - _NUMBERS % size:  # The uneven remainder would favour the first cards.
                return number % size


@dataclass(frozen=True, slots=True)
class ShoeSpec:
    """All that decides a round's cards."""

    secret: bytes = field(repr=False)
    seeds: tuple[str, ...]
    mode: Mode
    decks: int
    gone: tuple[Card, ...] = ()

    def make(self) -> Shoe:
        return FairShoe(self.secret, self.seeds, self.mode, self.decks, gone=self.gone)


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()
