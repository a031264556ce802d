"""A session's clock. A turn's time runs from when Discord has shown it, which `delivery` records."""

from bot.service.context import Nudge, Tx
from bot.service.views import Address, Clock
from bot.store import Lock, pending_deletions, sessions
from bot.store.pending_deletions import PendingDeletion
from bot.store.scores import DAY_SECONDS
from bot.store.sessions import Ending, Session, SharedSession, TableSession, TournamentSession

LONGEST_WAIT_SECONDS = 7 * DAY_SECONDS
_ANSWER_SECONDS = 60  # By then, a first answer has been shown or never will be.


def start_turn(tx: Tx, session: Session, seconds: int) -> None:
    """Call it once the session has the revision that shows this turn."""
    session.seconds, session.turn_revision, session.refused = seconds, session.revision, False
    wait(tx, session, LONGEST_WAIT_SECONDS)
    if isinstance(session, TableSession):
        _drop_nudge(tx, session)


def wait(tx: Tx, session: Session, seconds: float) -> None:
    """Stop the clock until the screen is shown, but for this long at most."""
    session.running = False
    session.deadline = session.wake_at = tx.now + seconds


def run(session: Session, since: float) -> None:
    session.running, session.deadline = True, since + session.seconds
    session.wake_at = next_wake(session)


def next_wake(session: Session) -> float:
    if isinstance(session, TableSession) and session.running and not session.nudged:
        return session.deadline - session.seconds * 2 / 3
    if isinstance(session, TournamentSession):  # It also wakes now and then, to note that players can reach us.
        return min(session.deadline, session.wake_at)
    return session.deadline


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


def address_of(session: Session, user: int | None = None) -> Address:
    return Address(
        session.channel,
        Lock.of(session.guild, user),
        session=session.id,
        message=session.message,
        private=session.private,
        can_embed=session.can_embed,
        language=session.language,
    )


def follow(tx: Tx, session: SharedSession, message: int | None, can_embed: bool) -> bool:
    """Move to a newer message, and delete the one before. Returns whether it has moved."""
    if message is None or message == session.message:
        return False
    if session.message and message < session.message:
        return False
    if session.message:
        delete_later(tx, session, session.message)
    session.message, session.can_embed = message, can_embed
    return True


def delete_later(tx: Tx, beside: Session | Nudge, message: int) -> None:
    deletion = PendingDeletion(message, beside.channel, beside.guild)
    pending_deletions.add(tx.db, deletion)
    tx.effects.deletions.append(deletion)


def _drop_nudge(tx: Tx, session: TableSession) -> None:
    if session.nudge_message:
        delete_later(tx, session, session.nudge_message)
    session.nudged, session.nudge_message = True, None
