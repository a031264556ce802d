"""Whole servers: a new season that is under way, and those that the bot has left."""

from typing import NamedTuple

from bot.store import Db
from bot.store.shards import ALL_SHARDS, Shards

_ERASED = (
    "sessions",
    "admin_log",
    "settings",
    "season_resets",
    "departures",
    "bars",
    "podiums",
    "cups",
    "announcements",
    "game_nights",
    "casino_channels",
    "challenges",
    "imports",
    "activity",
    "chip_totals",
)


class Departure(NamedTuple):
    """A server that the bot has left, and when it noticed."""

    guild: int
    at: float
    players: int


def season_progress(db: Db, guild: int) -> int | None:
    """The last account that has been reset, or None if no season is starting."""
    row = db.execute("SELECT last_account FROM season_resets WHERE guild = ?", (guild,)).fetchone()
    return int(row[0]) if row else None


def save_season_progress(db: Db, guild: int, last_account: int) -> None:
    sql = """INSERT INTO season_resets VALUES (?, ?)
             ON CONFLICT (guild) DO UPDATE SET last_account = excluded.last_account"""
    db.execute(sql, (guild, last_account))


def end_season_progress(db: Db, guild: int) -> None:
    db.execute("DELETE FROM season_resets WHERE guild = ?", (guild,))


def starting_seasons(db: Db, shards: Shards) -> list[int]:
    return [guild for (guild,) in db.execute(f"SELECT guild FROM season_resets WHERE {shards.condition()}")]


def known(db: Db, shards: Shards = ALL_SHARDS) -> set[int]:
    """The servers in which something is stored about somebody."""
    sql = """SELECT guild FROM accounts WHERE "user" IS NOT NULL AND guild != 0 GROUP BY guild
             UNION SELECT guild FROM settings UNION SELECT guild FROM bars
             UNION SELECT guild FROM game_nights UNION SELECT guild FROM casino_channels"""
    return {guild for (guild,) in db.execute(sql) if shards.owns(guild)}


def note_departure(db: Db, guild: int, now: float) -> None:
    db.execute("INSERT INTO departures VALUES (?, ?) ON CONFLICT (guild) DO NOTHING", (guild, now))


def drop_departure(db: Db, guild: int) -> None:
    db.execute("DELETE FROM departures WHERE guild = ?", (guild,))


def departures(db: Db) -> list[Departure]:
    sql = """SELECT guild, at, (SELECT count(*) FROM accounts a WHERE a.guild = d.guild AND a."user" IS NOT NULL)
             FROM departures d ORDER BY at"""
    return [Departure(*row) for row in db.execute(sql)]


def erase(db: Db, guild: int) -> None:
    """Delete what is stored about a server besides its accounts, rounds and ledger."""
    for table in _ERASED:
        db.execute(f"DELETE FROM {table} WHERE guild = ?", (guild,))
