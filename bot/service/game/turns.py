"""Taking a turn, at a solo hand, a shared table or a tournament alike."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot import core
from bot.core import Move, Phase
from bot.core.decisions import Actor
from bot.core.engine import cost_tenths
from bot.core.rules import INSURANCE_MOVES, parse_limit
from bot.service import refusals
from bot.service.accounts import players
from bot.service.context import Answer, Caller, Tx
from bot.service.game import solo_session, table_session
from bot.service.game.contests.live_contest import LiveContest
from bot.service.game.contests.live_duel import LiveDuel
from bot.service.game.contests.lookup import load_contest
from bot.service.game.kinds import game_of
from bot.service.game.live_round import LiveRound
from bot.service.refusals import Refusal
from bot.service.views import View
from bot.store import DamagedRound, sessions
from bot.store.rounds import Idle

# The step on buttons that hold for the whole of the insurance phase.
INSURANCE_STEP = -1


@dataclass(frozen=True, slots=True)
class Turn:
    """The round that a button names, and the caller's seat. `proceed` goes on after a decision.

    Without it, the button is out of date.
    """

    live: LiveRound
    seat: int
    proceed: Callable[[], View] | None


def move(tx: Tx, caller: Caller, round_id: int, step: int, chosen: Move) -> Answer:
    turn = find_turn(tx, caller, round_id, step)
    live, seat = turn.live, turn.seat
    if turn.proceed is None:
        if chosen in INSURANCE_MOVES and _missed_insurance(turn):
            return Answer(_present_view(tx, caller, live), refusals.InsuranceMissed())
        return too_late(tx, caller, turn, repeated=_was_played(turn, step, chosen))
    check_move(live, seat, chosen)
    live.decide(seat, chosen)
    return Answer(turn.proceed())


def step_due(live: LiveRound) -> int:
    """The step that an open round's up-to-date buttons carry."""
    return INSURANCE_STEP if live.state.phase is Phase.INSURANCE else len(live.row.decisions)


def check_move(live: LiveRound, seat: int, chosen: Move) -> None:
    """Refuse a move that the rules forbid, or that the seat cannot afford."""
    if chosen not in live.moves(seat):
        if chosen in core.legal_moves(live.state, seat=seat):
            raise refusals.CannotAfford(cost_tenths(live.state.seats[seat], chosen), live.wallets[seat].chips_tenths)
        raise refusals.MoveNotAllowed(chosen)


def check(tx: Tx, caller: Caller, round_id: int, step: int) -> Answer | None:
    """None if it is the caller's turn at this step. For opening a form, which commits to nothing."""
    turn = find_turn(tx, caller, round_id, step)
    return None if turn.proceed else too_late(tx, caller, turn)


def set_limit(tx: Tx, caller: Caller, round_id: int, step: int, typed: str) -> Answer:
    turn, limit = find_turn(tx, caller, round_id, step), parse_limit(typed)
    if turn.proceed is None:
        return too_late(tx, caller, turn, repeated=turn.live.row.seats[turn.seat].limit == limit)
    if not turn.live.row.mode.game.asks_limit:
        raise refusals.LimitOnlyUpFront
    turn.live.set_limit(turn.seat, limit)
    return Answer(turn.proceed())


def find_turn(tx: Tx, caller: Caller, round_id: int, step: int) -> Turn:
    live = LiveRound.load(tx, round_id)
    row, state, seat = live.row, live.state, live.seat_of(caller.user)
    has_own_clock = row.is_duel or not row.tournament
    # An entrant's hand has no message of its own, and the cup can be taken up again in any channel.
    if row.guild != caller.guild or (has_own_clock and row.channel != caller.channel):
        raise refusals.OutdatedButton
    if seat is None and row.is_duel:
        raise refusals.NotYourDuel
    if seat is None:
        raise refusals.NotYourHand(row.seats[0].account.name) if row.table_id is None else refusals.NoSeat()
    if state.finished:
        return Turn(live, seat, None)
    session = sessions.of_round(tx.db, round_id) if has_own_clock else None
    if session is None and has_own_clock:
        raise DamagedRound(round_id, "is open with no clock")
    if step != step_due(live) or (state.phase is Phase.INSURANCE and seat not in state.waiting):
        return Turn(live, seat, None)
    if seat not in state.waiting:
        raise refusals.NotYourTurn(row.seats[state.waiting[0]].account.name)
    row.seats[seat].account = players.renamed(tx, row.seats[seat].account, caller.name)
    if session is None:
        return Turn(live, seat, lambda: _tournament_of(live).proceed(live, caller.message))
    game = game_of(tx, session)
    game.note_press(caller, live)
    return Turn(live, seat, partial(game.proceed, live, live.turn))


def _tournament_of(live: LiveRound) -> LiveContest:
    tournament = load_contest(live.tx, live.row.tournament or 0)
    tournament.channel = live.row.channel or 0
    return tournament


def _was_played(turn: Turn, step: int, chosen: Move) -> bool:
    """Whether this very press has already been acted on."""
    decisions = turn.live.row.decisions
    if step == INSURANCE_STEP:
        decisions = [each for each in decisions if each.move in INSURANCE_MOVES]
    else:
        decisions = decisions[step : step + 1]
    return any(each.seat == turn.seat and each.move is chosen and each.actor is not Actor.CLOCK for each in decisions)


def _missed_insurance(turn: Turn) -> bool:
    """Whether the clock declined it for a seat that still plays for itself."""
    declined = (each for each in turn.live.row.decisions if each.seat == turn.seat and each.move is Move.DECLINE)
    return not turn.live.row.seats[turn.seat].idle and any(each.actor is Actor.CLOCK for each in declined)


def too_late(tx: Tx, caller: Caller, turn: Turn, *, repeated: bool = False) -> Answer:
    note: Refusal | None = None
    if not repeated:
        timed_out = turn.live.row.seats[turn.seat].idle is Idle.TIMED_OUT
        note = refusals.TimeRanOut() if timed_out else refusals.MovedOn()
    return Answer(_present_view(tx, caller, turn.live), note)


def _present_view(tx: Tx, caller: Caller, live: LiveRound) -> View:
    if live.row.is_duel:
        duel = LiveDuel.pressed(tx, caller, live.row.table_id or 0)
        return duel.view(duel.last_round())
    if live.row.tournament:
        tournament = _tournament_of(live)
        return tournament.redraw(tournament.entrant(live.row.seats[0].account.id), caller.message)
    if live.row.table_id is None:
        return solo_session.redraw(tx, caller, live)
    session = sessions.table_in(tx.db, caller.guild, caller.channel)
    if session is None or session.id != live.row.table_id:
        return table_session.vanished_view(tx, caller, live)
    return table_session.redraw(tx, caller, session, live if session.round == live.row.id else None)
