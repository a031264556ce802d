"""Messages of ours that are yet to be deleted."""

from typing import NamedTuple

from bot.store import Db


class Leftover(NamedTuple):
    message: int
    channel: int


def add(db: Db, leftover: Leftover) -> None:
    db.execute("INSERT INTO leftovers VALUES (?, ?) ON CONFLICT (message) DO NOTHING", leftover)


def remove(db: Db, message: int) -> None:
    db.execute("DELETE FROM leftovers WHERE message = ?", (message,))


def every(db: Db) -> list[Leftover]:
    return [Leftover(*row) for row in db.execute("SELECT message, channel FROM leftovers")]
