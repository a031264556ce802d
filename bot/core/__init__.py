"""The rules of all three games: pure, synchronous and free of I/O. The names below are the public library."""

from bot.core.cards import Card
from bot.core.engine import deal, legal_moves, limit_move, step
from bot.core.errors import IllegalMove, InputError
from bot.core.events import Event, EventKind
from bot.core.house_rules import Rules
from bot.core.records import replay, to_record
from bot.core.rules import Mode, Move, Outcome
from bot.core.shoe import FairShoe, StackedShoe
from bot.core.state import Phase, Round

__all__ = [
    "Card",
    "Event",
    "EventKind",
    "FairShoe",
    "IllegalMove",
    "InputError",
    "Mode",
    "Move",
    "Outcome",
    "Phase",
    "Round",
    "Rules",
    "StackedShoe",
    "deal",
    "legal_moves",
    "limit_move",
    "replay",
    "step",
    "to_record",
]
