"""Round records: the JSON form of a finished round, and playing one back."""

from collections.abc import Mapping
from typing import Any

from bot.core.chips import chips_json
from bot.core.engine import deal, step
from bot.core.errors import IllegalMove, InputError
from bot.core.house_rules import Rules, whole
from bot.core.rules import Mode, Move, parse_name
from bot.core.shoe import StackedShoe
from bot.core.state import Round, Seat

Json = dict[str, Any]

TOURNAMENT_ROUND = "tournament_round"


def to_record(state: Round) -> Json:
    """The record of a finished round."""
    if not state.finished:
        raise InputError("Too few moves: the round is still waiting for a decision.")
    return {
        "type": "round",
        "mode": state.mode.value,
        "rules": state.rules.to_json(),
        "cards": [str(card) for card in state.cards],
        "moves": [move.value for move in state.moves],
        "dealer": [str(card) for card in state.dealer],
        "seats": [_seat_record(seat) for seat in state.seats],
    }


def replay(record: Mapping[str, Any]) -> Json:
    """Play a record's cards and moves, and return it completed. Fields that are not ours pass through."""
    mode = parse_name(Mode, required(record, "mode"))
    seats = listed(record, "seats")
    if not all(isinstance(seat, Mapping) for seat in seats):
        raise InputError('Each seat must be an object, like {"bet": 10}.')
    bets = [whole(required(seat, "bet")) for seat in seats]
    shoe = StackedShoe(map(mode.card, listed(record, "cards")))
    state = deal(bets, shoe, mode, Rules.from_json(record.get("rules")))
    for number, name in enumerate(listed(record, "moves"), 1):
        move = parse_name(Move, name)
        try:
            state, _ = step(state, move)
        except IllegalMove as error:
            raise IllegalMove(f"Move {number} ({move}) is not allowed. {error}") from None
    played = to_record(state)
    played["seats"] = [{**given, **found} for given, found in zip(seats, played["seats"], strict=True)]
    if record.get("rules") is not None:
        played["rules"] = record["rules"]
    if type_of(record) == TOURNAMENT_ROUND:
        played["type"] = TOURNAMENT_ROUND
    return {**record, **played}


def type_of(record: Mapping[str, Any]) -> str:
    return str(record.get("type")).strip().lower()


def required(record: Mapping[str, Any], key: str) -> Any:
    if key not in record:
        raise InputError(f'The field "{key}" is missing.')
    return record[key]


def listed(record: Mapping[str, Any], key: str) -> list[Any]:
    if not isinstance(value := required(record, key), list):
        raise InputError(f'The field "{key}" must be a list.')
    return value


def _seat_record(seat: Seat) -> Json:
    hands = [
        {
            "cards": [str(card) for card in hand.cards],
            "bet": hand.bet,
            "outcome": str(hand.outcome),
            "net": chips_json(hand.net_tenths),
        }
        for hand in seat.hands
    ]
    insurance = chips_json(seat.insurance_tenths)
    return {"bet": seat.bet, "insurance": insurance, "net": chips_json(seat.net_tenths), "hands": hands}
