"""Taking a turn, at a solo hand or a shared table alike."""

from dataclasses import dataclass

from bot.coach.odds import Position
from bot.core import Mode, Move, Phase
from bot.core.rules import INSURANCE_MOVES, parse_limit
from bot.service import players
from bot.service import sessions as stage
from bot.service.context import Caller, Refusal, Tx
from bot.service.live_round import Game
from bot.service.settings import Settings
from bot.service.solo import NOT_YOURS
from bot.service.views import Screen
from bot.store import sessions
from bot.store.sessions import Session

# The step on buttons that hold for the whole of the insurance phase.
INSURANCE_STEP = -1


@dataclass(frozen=True, slots=True)
class Question:
    """All that the coach is told."""

    position: Position
    moves: tuple[Move, ...]
    bet: int
    settings: Settings


@dataclass(frozen=True, slots=True)
class _Turn:
    game: Game
    seat: int
    session: Session
    settings: Settings


def move(tx: Tx, caller: Caller, round_id: int, step: int, chosen: Move) -> Screen:
    turn = _turn(tx, caller, round_id, step)
    if isinstance(turn, Screen):
        return turn
    turn.game.decide(turn.seat, chosen)
    shared_clock = turn.session.shared and chosen in INSURANCE_MOVES and turn.game.state.phase is Phase.INSURANCE
    return stage.proceed(tx, turn.session, turn.game, turn.settings, same_turn=shared_clock)


def check(tx: Tx, caller: Caller, round_id: int, step: int) -> Screen | None:
    """None if it is the caller's turn at this step. For opening a form, which commits to nothing."""
    turn = _turn(tx, caller, round_id, step)
    return turn if isinstance(turn, Screen) else None


def set_limit(tx: Tx, caller: Caller, round_id: int, step: int, limit: str) -> Screen:
    turn = _turn(tx, caller, round_id, step)
    if isinstance(turn, Screen):
        return turn
    if turn.game.row.mode is not Mode.ENDLESS:
        raise Refusal("In this game a limit is named up front: `/blackjack start limit:16`.")
    turn.game.set_limit(turn.seat, parse_limit(limit))
    return stage.proceed(tx, turn.session, turn.game, turn.settings)


def ask_hint(tx: Tx, caller: Caller, round_id: int, step: int) -> Question | Screen:
    """Mark the decision as hinted, before any hint is seen."""
    turn = _turn(tx, caller, round_id, step)
    if isinstance(turn, Screen):
        return turn
    if not turn.settings.hints:
        raise Refusal("Hints are off in this server. After the round, `/blackjack history` reviews your play.")
    game, seat = turn.game, turn.seat
    game.mark_hinted(seat)
    return Question(Position.of(game.state.view(), seat), game.moves(seat), game.row.seats[seat].bet, turn.settings)


def _turn(tx: Tx, caller: Caller, round_id: int, step: int) -> _Turn | Screen:
    """The caller's turn; or the present screen, if the button is out of date."""
    game = Game.load(tx, round_id)
    row, state, seat = game.row, game.state, game.seat_of(caller.user)
    if seat is None or row.guild != caller.guild:
        shared = "You have no seat in this round. Press **Join** when it ends."
        raise Refusal(NOT_YOURS if row.table_id is None else shared)
    insuring = state.phase is Phase.INSURANCE
    session = sessions.of_round(tx.db, round_id)
    current = step == (INSURANCE_STEP if insuring else len(row.decisions))
    if state.finished or session is None or not current or (insuring and seat not in state.waiting):
        return stage.present_screen(tx, game)
    if seat not in state.waiting:
        raise Refusal(f"It is not your turn. Seat {state.waiting[0] + 1} is playing.")
    row.seats[seat].account = players.renamed(tx, row.seats[seat].account, caller.name)
    stage.follow_message(session, caller)
    return _Turn(game, seat, session, tx.settings(row.guild))
