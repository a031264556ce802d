"""Checking a round record against its proof."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from bot.core.errors import InputError
from bot.core.house_rules import Rules
from bot.core.records import Json, listed, replay, required
from bot.core.rules import Mode
from bot.core.shoe import FairShoe, commitment


def to_proof(secret: bytes, seeds: Sequence[str]) -> Json:
    return {"secret": secret.hex(), "commitment": commitment(secret), "seeds": list(seeds)}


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
    shoe = FairShoe(bytes.fromhex(secret), seeds, Mode(played["mode"]), Rules.from_json(played["rules"]).decks)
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
