"""Messages of ours that are yet to be deleted."""

from typing import NamedTuple

from bot.store import Db
from bot.store.shards import Shards


class PendingDeletion(NamedTuple):
    """A message of ours that is yet to be deleted."""

    message: int
    channel: int
    guild: int


def add(db: Db, deletion: PendingDeletion) -> None:
    db.execute("INSERT INTO pending_deletions VALUES (?, ?, ?) ON CONFLICT (message) DO NOTHING", deletion)


def remove(db: Db, message: int) -> None:
    db.execute("DELETE FROM pending_deletions WHERE message = ?", (message,))


def every(db: Db, shards: Shards) -> list[PendingDeletion]:
    sql = f"SELECT message, channel, guild FROM pending_deletions WHERE {shards.condition()}"
    return [PendingDeletion(*row) for row in db.execute(sql)]
