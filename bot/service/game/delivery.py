"""Recording what became of each screen. That is what starts a turn's clock, and what ends a session."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from bot.service.context import Nudge, Tx
from bot.service.game import clocks
from bot.service.game.sessions import round_of, view
from bot.store import leftovers, rounds, sessions
from bot.store.leftovers import Leftover
from bot.store.sessions import Session, SharedSession, TableSession, TournamentSession


class Fate(Enum):
    SHOWN = auto()
    REFUSED = auto()  # Discord says that this message cannot be shown.
    DELETED = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Receipt:
    session: int
    revision: int
    message: int
    fate: Fate
    language: str
    at: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Posting:
    """A screen that was sent as a new message. With no `message`, Discord did not take it."""

    session: int
    revision: int
    channel: int
    message: int | None
    private: bool
    rich: bool
    language: str
    at: float


def record(tx: Tx, news: Iterable[Receipt | Posting]) -> None:
    for each in news:
        if session := sessions.get(tx.db, each.session):
            if isinstance(each, Posting):
                _record_posting(tx, session, each)
            elif each.message == session.message:
                _record_edit(tx, session, each)


def record_nudge(tx: Tx, nudge: Nudge, message: int) -> None:
    session = sessions.get(tx.db, nudge.session)
    if isinstance(session, TableSession) and session.turn_revision == nudge.turn_revision:
        session.nudge_message = message
        clocks.save(tx, session)
    else:
        clocks.delete_later(tx, nudge, message)


def record_deletion(tx: Tx, leftover: Leftover) -> None:
    leftovers.remove(tx.db, leftover.message)


def _record_posting(tx: Tx, session: Session, posting: Posting) -> None:
    if posting.channel != session.channel:
        return
    if posting.message is None:
        session.refused = not session.running
        if session.ended and not isinstance(session, SharedSession):
            clocks.wait(tx, session, clocks.LONGEST_WAIT_SECONDS)  # The next `start` shows this result.
        _save(tx, session)
        return
    if session.private and not posting.private and rounds.is_private(tx.db, session.round or 0):
        return  # It showed an earlier hand, or this one before it was hidden.
    moved = False
    if isinstance(session, SharedSession):
        moved = clocks.follow(tx, session, posting.message, posting.rich)
        if posting.message != session.message:  # Another copy, sent at the same time, is lower down.
            clocks.delete_later(tx, session, posting.message)
    elif session.message is None or posting.revision >= session.turn_revision:
        moved = session.message != posting.message
        session.message, session.private, session.rich = posting.message, posting.private, posting.rich
    if moved:
        session.shown_revision = 0
        session.language = posting.language
        if posting.revision < session.revision:
            tx.effects.redraws.append(view(tx, session, round_of(tx, session)))
    if posting.message == session.message:
        session.language = posting.language
        _note_shown(tx, session, posting.revision, posting.at)


def _record_edit(tx: Tx, session: Session, receipt: Receipt) -> None:
    session.language = receipt.language
    if receipt.fate is Fate.DELETED:
        session.message = None
    # A table that cannot be shown plays on, so that hiding it is no way to stall the others. A tournament does too,
    # once its Play button has been seen.
    plays_on = isinstance(session, TableSession) or (isinstance(session, TournamentSession) and session.running)
    if receipt.fate is Fate.SHOWN or session.ended or plays_on:
        revision = session.revision if receipt.fate is Fate.DELETED else receipt.revision
        _note_shown(tx, session, revision, receipt.at)
    else:
        session.refused = not session.running
        _save(tx, session)


def _note_shown(tx: Tx, session: Session, revision: int, at: float) -> None:
    session.shown_revision = max(session.shown_revision, revision)
    if session.ended and revision >= session.revision:
        sessions.delete(tx.db, session.id)
        return
    if not session.ended and not session.running and revision >= session.turn_revision:
        session.refused = False
        clocks.run(session, at)
    _save(tx, session)


def _save(tx: Tx, session: Session) -> None:
    sessions.save_delivery(tx.db, session)
    tx.effects.wake_by(session.wake_at)
