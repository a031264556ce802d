"""Taking turns in one message, at a table or in a duel: each turn's clock, its nudge, and what follows a missed one."""

from bot.core import Move, Phase
from bot.core.decisions import Actor
from bot.service import languages
from bot.service.context import Nudge, Tx
from bot.service.game import clocks
from bot.service.game.live_round import LiveRound
from bot.service.outside import is_outside
from bot.store.rounds import Idle
from bot.store.sessions import SeatedSession

IDLE_SECONDS = 300  # Friends chat between rounds.
HURRIED_SECONDS = 10


def advance(tx: Tx, session: SeatedSession, live: LiveRound, turn_before: object) -> None:
    """Advance the round. If it goes on, and is no longer at `turn_before`, give whoever is next their time."""
    live.advance()
    session.revision += 1
    if not live.state.finished and live.turn != turn_before:
        settings = tx.settings(session.guild)
        hurried = all(live.row.seats[seat].hurried for seat in live.state.waiting)
        _start_clock(tx, session, HURRIED_SECONDS if hurried else settings.turn_seconds)
        session.nudged = not settings.nudges or is_outside(session.channel)


def start_pause(tx: Tx, session: SeatedSession, seconds: int) -> None:
    """Start the clock that runs before a deal."""
    _start_clock(tx, session, seconds)
    if not session.shown_revision:
        clocks.wait(tx, session, seconds)  # A game that nobody ever sees ends.


def miss_turn(live: LiveRound) -> None:
    """A missed insurance question is declined. A missed move leaves that seat to the idle rule."""
    insuring = live.state.phase is Phase.INSURANCE
    for seat in live.state.waiting:
        if insuring:
            live.decide(seat, Move.DECLINE, Actor.CLOCK)
        else:
            live.mark_idle(seat, Idle.TIMED_OUT)


def slow_accounts(last: LiveRound | None) -> set[int]:
    """Those who have made no move since they missed one, and so are hurried in the next round."""
    return (
        {seat.account.id for seat in last.row.seats if seat.idle is Idle.TIMED_OUT or seat.hurried} if last else set()
    )


def nudge(tx: Tx, session: SeatedSession, live: LiveRound) -> None:
    """Have those whose turn it is mentioned, once."""
    session.nudged = True
    users = tuple(user for seat in live.state.waiting if (user := live.row.seats[seat].account.user))
    if users and session.message:
        tx.effects.nudges.append(
            Nudge(
                guild=session.guild,
                session=session.id,
                turn_revision=session.turn_revision,
                channel=session.channel,
                users=users,
                deadline=session.deadline,
                language=languages.of_shared_message(tx.settings(session.guild).language, session.language),
            )
        )


def _start_clock(tx: Tx, session: SeatedSession, seconds: int) -> None:
    clocks.start_turn(tx, session, seconds)
    if session.shown_revision and session.message is None:
        clocks.run(session, tx.now)  # Deleting the message is no way to stall.
