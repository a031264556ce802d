"""Hints: what the coach is asked about a decision, and the note that it was hinted."""

from dataclasses import dataclass

from bot import core
from bot.coach.odds import Position
from bot.core import Move
from bot.service import refusals
from bot.service.context import Answer, Caller, Tx
from bot.service.game.live_round import LiveRound, as_dealt
from bot.service.game.turns import find_turn, too_late
from bot.service.settings import Settings


@dataclass(frozen=True, slots=True)
class HintRequest:
    """A decision that a player wants a hint on: all that the coach is told."""

    position: Position
    moves: tuple[Move, ...]
    bet: int
    settings: Settings


def ask_hint(tx: Tx, caller: Caller, round_id: int, step: int) -> HintRequest | Answer:
    """Mark the decision as hinted, before any hint is seen."""
    turn, settings = find_turn(tx, caller, round_id, step), tx.settings(caller.guild)
    live, seat = turn.live, turn.seat
    if turn.proceed is None:
        return too_late(tx, caller, turn)
    if live.row.tournament:
        raise refusals.NoHintsInTournament
    if not settings.hints:
        raise refusals.HintsOff
    live.mark_hinted(seat)
    position = Position.of(live.state.view(), seat, live.row.gone)
    return HintRequest(position, live.moves(seat), live.row.seats[seat].bet, settings)


def recall_hint(tx: Tx, caller: Caller, round_id: int, step: int, offered: tuple[Move, ...]) -> HintRequest:
    """The question of a hint that was given, for its figures. The hand may have moved on since."""
    return hint_given(tx, caller, LiveRound.load(tx, round_id), step, offered)


def hint_given(tx: Tx, caller: Caller, live: LiveRound, step: int, offered: tuple[Move, ...]) -> HintRequest:
    """The same, in a round that is loaded already."""
    row, seat, state = live.row, live.seat_of(caller.user), as_dealt(live.row)
    if seat is None or row.guild != caller.guild:
        raise refusals.OutdatedButton
    earlier = row.decisions[: max(step, 0)]  # Insurance is asked before any.
    for decision in earlier:
        state, _ = core.step(state, decision.move, seat=decision.seat)
    moves = tuple(move for move in core.legal_moves(state, seat=seat) if move in offered)
    if not moves or sum(decision.seat == seat for decision in earlier) > row.seats[seat].hinted:
        raise refusals.OutdatedButton
    return HintRequest(Position.of(state.view(), seat, row.gone), moves, row.seats[seat].bet, tx.settings(row.guild))
