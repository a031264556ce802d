"""A session's message: where it is, moving to a newer copy, and deleting what is left behind."""

from bot.service.context import Nudge, Tx
from bot.service.outside import is_outside
from bot.service.views import Address
from bot.store import Lock, pending_deletions
from bot.store.pending_deletions import PendingDeletion
from bot.store.sessions import Session


def address_of(session: Session, user: int | None = None) -> Address:
    return Address(
        session.channel,
        Lock.of(session.guild, user, session.channel),
        session=session.id,
        message=session.message,
        private=session.private,
        can_embed=session.can_embed,
        language=session.language,
        shard=session.shard,
    )


def move_to_newer(tx: Tx, session: Session, message: int | None, can_embed: bool) -> bool:
    """Move a shared session to a newer message, and delete the one before. Returns whether it has moved."""
    if message is None or message == session.message:
        return False
    if session.message and message < session.message:
        return False
    if session.message:
        delete_later(tx, session, session.message)
    session.message, session.can_embed = message, can_embed
    return True


def delete_later(tx: Tx, beside: Session | Nudge, message: int) -> None:
    if is_outside(beside.channel):
        return
    deletion = PendingDeletion(message, beside.channel, beside.guild)
    pending_deletions.add(tx.db, deletion)
    tx.effects.deletions.append(deletion)
