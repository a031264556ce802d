"""Messages of ours that are yet to be deleted."""

from typing import NamedTuple

from bot.store import Db
from bot.store.shards import Shards


class Leftover(NamedTuple):
    message: int
    channel: int
    guild: int


def add(db: Db, leftover: Leftover) -> None:
    db.execute("INSERT INTO leftovers VALUES (?, ?, ?) ON CONFLICT (message) DO NOTHING", leftover)


def remove(db: Db, message: int) -> None:
    db.execute("DELETE FROM leftovers WHERE message = ?", (message,))


def every(db: Db, shards: Shards) -> list[Leftover]:
    sql = f"SELECT message, channel, guild FROM leftovers WHERE {shards.condition()}"
    return [Leftover(*row) for row in db.execute(sql)]
