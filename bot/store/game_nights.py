"""Each server's weekly tournament: its terms, and when it is next."""

from typing import NamedTuple

from bot.store import Db
from bot.store.shards import Shards


class GameNight(NamedTuple):
    """A weekly tournament, at `minute` past midnight on `weekday` (Monday is 0) by the clocks of `zone`."""

    guild: int
    channel: int
    locale: str  # The server's own, for when its settings name no language.
    weekday: int
    minute: int
    zone: str
    hands: int
    buy_in: int
    role: int | None  # Mentioned when sign-up opens.
    host: int = 0  # An account that names nobody, and stands in for the member who opens a tournament.
    starts_at: float = 0  # The next one whose sign-up has yet to open.
    due_at: float = 0  # When to try to open it.
    skipped_at: float | None = None  # The start of the last one, if it was missed.
    channel_deleted: int = 0


_COLUMNS = ", ".join(GameNight._fields)
_UPDATES = ", ".join(f"{name} = excluded.{name}" for name in GameNight._fields[1:])


def get(db: Db, guild: int) -> GameNight | None:
    row = db.execute(f"SELECT {_COLUMNS} FROM game_nights WHERE guild = ?", (guild,)).fetchone()
    return GameNight(*row) if row else None


def save(db: Db, night: GameNight) -> None:
    marks = ", ".join("?" * len(night))
    sql = f"INSERT INTO game_nights ({_COLUMNS}) VALUES ({marks}) ON CONFLICT (guild) DO UPDATE SET {_UPDATES}"
    db.execute(sql, tuple(night))


def note_skipped(db: Db, guild: int, starts_at: float) -> None:
    db.execute("UPDATE game_nights SET skipped_at = ? WHERE guild = ?", (starts_at, guild))


def delete(db: Db, guild: int) -> None:
    db.execute("DELETE FROM game_nights WHERE guild = ?", (guild,))


def soonest(db: Db, shards: Shards, most: int) -> list[tuple[float, int]]:
    """When each of the next few is due, and its server."""
    sql = f"SELECT due_at, guild FROM game_nights WHERE {shards.condition()} ORDER BY due_at, guild LIMIT ?"
    return [(due_at, guild) for due_at, guild in db.execute(sql, (most,))]
