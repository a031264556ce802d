"""The channel that each server has chosen for its weekly recap."""

from typing import NamedTuple

from bot.store import Db
from bot.store.periods import week_began
from bot.store.shards import Shards


class CasinoChannel(NamedTuple):
    """A server's casino channel. `week` is the next that is to have a recap."""

    guild: int
    channel: int
    locale: str  # The server's own, for when its settings name no language.
    week: int
    channel_deleted: int = 0

    @property
    def due_at(self) -> float:
        return week_began(self.week + 1)


def get(db: Db, guild: int) -> CasinoChannel | None:
    sql = "SELECT guild, channel, locale, week, channel_deleted FROM casino_channels WHERE guild = ?"
    row = db.execute(sql, (guild,)).fetchone()
    return CasinoChannel(*row) if row else None


def save(db: Db, row: CasinoChannel) -> None:
    sql = """INSERT INTO casino_channels VALUES (?, ?, ?, ?, ?) ON CONFLICT (guild) DO UPDATE SET
             channel = excluded.channel, locale = excluded.locale, week = excluded.week,
             channel_deleted = excluded.channel_deleted"""
    db.execute(sql, tuple(row))


def delete(db: Db, guild: int) -> None:
    db.execute("DELETE FROM casino_channels WHERE guild = ?", (guild,))


def soonest(db: Db, shards: Shards, most: int) -> list[tuple[float, int]]:
    """When each of the next few recaps is due, and its server."""
    sql = f"SELECT week, guild FROM casino_channels WHERE {shards.condition()} ORDER BY week, guild LIMIT ?"
    return [(week_began(week + 1), guild) for week, guild in db.execute(sql, (most,))]
