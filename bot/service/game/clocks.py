"""A session's clock. A turn's time runs from when Discord has shown it, which `delivery` records."""

from bot.service.context import Tx
from bot.service.game import messages
from bot.service.views import Clock
from bot.store import sessions
from bot.store.periods import DAY_SECONDS
from bot.store.sessions import Ending, Session

LONGEST_WAIT_SECONDS = 7 * DAY_SECONDS
_ANSWER_SECONDS = 60  # By then, a first answer has been shown or never will be.


def start_turn(tx: Tx, session: Session, seconds: int) -> None:
    """Give a turn its time. Call it once the session has the revision that shows this turn."""
    session.seconds, session.turn_revision, session.refused = seconds, session.revision, False
    wait(tx, session, LONGEST_WAIT_SECONDS)
    if nudge := session.take_nudge():
        messages.delete_later(tx, session, nudge)


def wait(tx: Tx, session: Session, seconds: float) -> None:
    """Stop the clock until the screen is shown, but for this long at most."""
    session.running = False
    session.deadline = session.wake_at = tx.now + seconds


def run(session: Session, since: float) -> None:
    session.running, session.deadline = True, since + session.seconds
    session.wake_at = session.next_wake()


def end(tx: Tx, session: Session, ending: Ending) -> None:
    start_turn(tx, session, 0)
    session.ended = ending
    if session.message is None:
        wait(tx, session, _ANSWER_SECONDS)


def save(tx: Tx, session: Session) -> None:
    sessions.save(tx.db, session)
    tx.effects.wake_by(session.wake_at)


def clock_of(session: Session) -> Clock:
    return Clock(session.seconds, session.deadline if session.running else None)
