"""Checking a round record against its proof, and the rounds of a lasting shoe against each other."""

import re
import zlib
from array import array
from collections import OrderedDict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.core.cards import PLACE_IN_DECK, Card
from bot.core.errors import InputError, quoted
from bot.core.house_rules import Rules
from bot.core.records import Json, listed, replay, required
from bot.core.rules import Mode
from bot.core.shoe import FairShoe, commitment

_UNCLAIMED = 0


def to_proof(secret: bytes, seeds: Sequence[str], shoe_id: str | int | None = None, gone: Iterable[Card] = ()) -> Json:
    proof = {"secret": secret.hex(), "commitment": commitment(secret), "seeds": list(seeds)}
    if shoe_id is None:
        return proof
    return proof | {"shoe": str(shoe_id), "gone": [str(card) for card in gone]}


def verify(record: Mapping[str, Any]) -> bool:
    """Whether the round has a proof. Raises InputError if any card, hash or result is wrong."""
    played = replay(record)
    proved = record.get("proof") is not None
    if proved:
        _check_cards(played)
    for key in ("cards", "dealer", "seats"):
        if (proved or key in record) and not _states_only(required(record, key), played[key], whole=proved):
            raise InputError(f'Its "{key}" is not what these cards and moves give.')
    return proved


@dataclass(slots=True)
class _KnownShoe:
    """What is known of one lasting shoe: the cards that it has dealt, and which round had each, if that was read."""

    decks: int
    cards: bytes = b""
    rounds: "array[int]" = field(default_factory=lambda: array("I"))


class ShoeChecker:
    """Checks that each round of a lasting shoe goes on from the others. Give it every record that `verify` passes.

    It remembers the `most_shoes` shoes that were dealt from last, in 3 KB each at most.
    """

    def __init__(self, most_shoes: int = 20_000) -> None:
        self._most_shoes = most_shoes
        self._shoes: OrderedDict[str, _KnownShoe] = OrderedDict()

    def check(self, record: Mapping[str, Any]) -> None:
        """Raises InputError, and learns nothing, if the round does not fit the earlier ones."""
        proof = record.get("proof")
        if not isinstance(proof, Mapping):
            return
        shoe_id, gone = _lasting_shoe(proof)
        if shoe_id is None:
            return
        decks = Rules.from_json(record.get("rules")).decks
        cards = bytes(PLACE_IN_DECK[card] for card in (*gone, *map(Mode.CASINO.card, listed(record, "cards"))))
        start, end = len(gone), len(cards)
        tag = zlib.crc32(f"{proof.get('commitment')!a}:{start}:{end}".lower().encode()) or 1

        shoe = self._shoes.get(shoe_id) or _KnownShoe(decks)
        if decks != shoe.decks:
            raise InputError(f"Its number of decks is not that of the earlier rounds of shoe {quoted(shoe_id)}.")
        same_cards = cards[: len(shoe.cards)] == shoe.cards[:end]
        if not same_cards or not set(shoe.rounds[start:end]) <= {_UNCLAIMED, tag}:
            raise InputError(f'Its "gone" does not go on from the earlier rounds of shoe {quoted(shoe_id)}.')

        shoe.cards = max(shoe.cards, cards, key=len)
        shoe.rounds.extend([_UNCLAIMED] * (len(shoe.cards) - len(shoe.rounds)))
        shoe.rounds[start:end] = array("I", [tag] * (end - start))
        self._shoes[shoe_id] = shoe
        self._shoes.move_to_end(shoe_id)
        if len(self._shoes) > self._most_shoes:
            self._shoes.popitem(last=False)


def _lasting_shoe(proof: Mapping[str, Any]) -> tuple[str | None, list[Card]]:
    """The shoe's id, or None for a shoe of one round, and the cards gone from it."""
    shoe_id = proof.get("shoe")
    gone = [] if proof.get("gone") is None else [Mode.CASINO.card(card) for card in listed(proof, "gone")]
    if shoe_id is None:
        if gone:
            raise InputError('Its proof has cards "gone", but names no "shoe".')
        return None, gone
    if type(shoe_id) not in (str, int) or not 0 < len(str(shoe_id)) <= 200:
        raise InputError('The field "shoe" must be an id, like "12".')
    return str(shoe_id), gone


def _check_cards(played: Json) -> None:
    proof = played["proof"]
    if not isinstance(proof, Mapping):
        raise InputError('The field "proof" must be an object.')
    secret, seeds = required(proof, "secret"), listed(proof, "seeds")
    if not isinstance(secret, str) or not re.fullmatch("[0-9a-fA-F]{64}", secret):
        raise InputError("Its secret is not 64 hex digits.")
    if not all(isinstance(seed, str) and seed.isascii() and seed.isdigit() for seed in seeds):
        raise InputError("Its seeds are not all strings of digits.")
    if commitment(bytes.fromhex(secret)) != str(required(proof, "commitment")).lower():
        raise InputError("Its secret does not hash to its commitment.")
    mode, decks = Mode(played["mode"]), Rules.from_json(played["rules"]).decks
    shoe_id, gone = _lasting_shoe(proof)
    if shoe_id is not None and not mode.game.finite_shoe:
        raise InputError(f"Its proof names a shoe, but {mode} has none.")
    shoe = FairShoe(bytes.fromhex(secret), seeds, mode, decks, gone=gone)
    for position, card in enumerate(played["cards"]):
        if str(shoe.card(position)) != card:
            raise InputError(f"Card {position + 1} is {card}, but the secret deals {shoe.card(position)}.")


def _states_only(stated: Any, true: Any, *, whole: bool) -> bool:
    """Whether all that is stated is true, letter case aside; with `whole`, nothing may be left out either."""
    if stated is true:
        return True
    if isinstance(true, dict):
        return isinstance(stated, dict) and all(
            _states_only(stated[key], value, whole=whole) if key in stated else not whole for key, value in true.items()
        )
    if isinstance(true, list):
        same_length = isinstance(stated, list) and len(stated) == len(true)
        return same_length and all(_states_only(a, b, whole=whole) for a, b in zip(stated, true, strict=True))
    return str(stated).strip().lower() == true.lower() if isinstance(true, str) else bool(stated == true)
