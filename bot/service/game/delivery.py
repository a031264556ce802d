"""Recording what became of each screen. That is what starts a turn's clock, and what ends a session."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from bot.service.context import Nudge, Tx
from bot.service.game import clocks, messages
from bot.service.game.kinds import game_of
from bot.store import pending_deletions, rounds, sessions
from bot.store.pending_deletions import PendingDeletion
from bot.store.sessions import SeatedSession, Session


class DeliveryStatus(Enum):
    """What Discord did with a screen that it was sent."""

    SHOWN = auto()
    REFUSED = auto()  # Discord says that this message cannot be shown.
    DELETED = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Receipt:
    """A record of what became of one revision of a game's message."""

    session: int
    revision: int
    message: int
    status: DeliveryStatus
    language: str
    at: float


@dataclass(frozen=True, slots=True, kw_only=True)
class NewMessageReceipt:
    """A screen that was sent as a new message. With no `message`, Discord did not take it."""

    session: int
    revision: int
    channel: int
    message: int | None
    private: bool
    can_embed: bool
    language: str
    at: float


def record(tx: Tx, news: Iterable[Receipt | NewMessageReceipt]) -> None:
    for each in news:
        if session := sessions.get(tx.db, each.session):
            if isinstance(each, NewMessageReceipt):
                _record_new_message(tx, session, each)
            elif each.message == session.message:
                _record_edit(tx, session, each)


def record_nudge(tx: Tx, nudge: Nudge, message: int) -> None:
    session = sessions.get(tx.db, nudge.session)
    if isinstance(session, SeatedSession) and session.turn_revision == nudge.turn_revision:
        session.nudge_message = message
        clocks.save(tx, session)
    else:
        messages.delete_later(tx, nudge, message)


def record_deletion(tx: Tx, deletion: PendingDeletion) -> None:
    pending_deletions.remove(tx.db, deletion.message)


def _record_new_message(tx: Tx, session: Session, receipt: NewMessageReceipt) -> None:
    if receipt.channel != session.channel:
        return
    if receipt.message is None:
        session.refused = not session.running
        if session.ended and not session.is_shared:
            clocks.wait(tx, session, clocks.LONGEST_WAIT_SECONDS)  # The next `start` shows this result.
        _save(tx, session)
        return
    if session.private and not receipt.private and rounds.is_private(tx.db, session.round or 0):
        return  # It showed an earlier hand, or this one before it was hidden.
    moved = False
    if session.is_shared:
        moved = messages.move_to_newer(tx, session, receipt.message, receipt.can_embed)
        if receipt.message != session.message:  # Another copy, sent at the same time, is lower down.
            messages.delete_later(tx, session, receipt.message)
    elif session.message is None or receipt.revision >= session.turn_revision:
        moved = session.message != receipt.message
        session.message, session.private, session.can_embed = receipt.message, receipt.private, receipt.can_embed
    if moved:
        session.shown_revision = 0
        session.language = receipt.language
        if receipt.revision < session.revision:
            tx.effects.redraws.append(game_of(tx, session).current_view())
    if receipt.message == session.message:
        session.language = receipt.language
        _note_shown(tx, session, receipt.revision, receipt.at)


def _record_edit(tx: Tx, session: Session, receipt: Receipt) -> None:
    session.language = receipt.language
    if receipt.status is DeliveryStatus.DELETED:
        session.message = None
    if receipt.status is DeliveryStatus.SHOWN or session.ended or session.plays_on_unseen:
        revision = session.revision if receipt.status is DeliveryStatus.DELETED else receipt.revision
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
    session.shard = 0 if session.guild else tx.shards.first
    sessions.save_delivery(tx.db, session)
    tx.effects.wake_by(session.wake_at)
