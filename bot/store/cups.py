"""The weekly cups, and how each try ranks. Their terms, stacks and final places are in `tournaments`.

A cup has no limit on entrants, so nothing that a press or a step of the closing needs reads them all.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from bot.store import Db
from bot.store.shards import Shards

COST_UNITS = 1_000_000  # In one bet.


class Status(IntEnum):
    """How far a try has got. A higher one ranks above any lower."""

    NO_PLACE = -1
    PLAYING = 0
    CUT_SHORT = 1
    FINISHED = 2


@dataclass(slots=True)
class Cup:
    """One server's cup for one week. `id` is its tournament's."""

    guild: int
    week: int
    id: int
    players: int = 0  # Those who have, or can still get, a place.
    placed: int = 0  # How many tries the closing has dealt with.
    closed: bool = False


class CupTry(NamedTuple):
    """One player's go at a cup. It has a total once it has ended. The forgotten and barred have no name."""

    account: int
    name: str
    status: Status
    total_tenths: int
    cost: int  # Of their mistakes, in COST_UNITS.

    @property
    def merit(self) -> tuple[int, int, int]:
        """What places go by. More is better."""
        return self.status, self.total_tenths, -self.cost


_CUPS = "SELECT guild, week, id, players, placed, closed FROM cups"
_RANKED = "status DESC, total DESC, cost, account"
_FINISHED = f"status = {Status.FINISHED:d}"


def of_week(db: Db, guild: int, week: int) -> Cup | None:
    row = db.execute(f"{_CUPS} WHERE guild = ? AND week = ?", (guild, week)).fetchone()
    return Cup(*row) if row else None


def get(db: Db, cup: int) -> Cup | None:
    row = db.execute(f"{_CUPS} WHERE id = ?", (cup,)).fetchone()
    return Cup(*row) if row else None


def open_in(db: Db, guild: int) -> list[Cup]:
    return [Cup(*row) for row in db.execute(f"{_CUPS} WHERE guild = ? AND closed = 0", (guild,)).fetchall()]


def open_before(db: Db, week: int, shards: Shards) -> list[Cup]:
    sql = f"{_CUPS} WHERE closed = 0 AND week < ? AND {shards.condition()} ORDER BY week, guild"
    return [Cup(*row) for row in db.execute(sql, (week,)).fetchall()]


def earliest_open_week(db: Db, shards: Shards) -> int | None:
    week: int | None = db.execute(f"SELECT min(week) FROM cups WHERE closed = 0 AND {shards.condition()}").fetchone()[0]
    return week


def save(db: Db, cup: Cup) -> None:
    sql = """INSERT INTO cups VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (guild, week)
             DO UPDATE SET players = excluded.players, placed = excluded.placed, closed = excluded.closed"""
    db.execute(sql, (cup.guild, cup.week, cup.id, cup.players, cup.placed, int(cup.closed)))


def save_try(db: Db, cup: int, account: int, status: Status, total_tenths: int) -> None:
    sql = """INSERT INTO cup_tries VALUES (?, ?, ?, ?, 0)
             ON CONFLICT (cup, account) DO UPDATE SET status = excluded.status, total = excluded.total"""
    db.execute(sql, (cup, account, int(status), total_tenths))


def add_cost(db: Db, cup: int, account: int, bets: float) -> None:
    if cost := round(bets * COST_UNITS):
        db.execute("UPDATE cup_tries SET cost = cost + ? WHERE cup = ? AND account = ?", (cost, cup, account))


def try_of(db: Db, cup: int, account: int) -> CupTry | None:
    return next(iter(_tries(db, "cup = ? AND account = ?", cup, account)), None)


def ranked(db: Db, cup: int, skip: int, most: int) -> list[CupTry]:
    """Tries of any status, best first."""
    return _tries(db, f"cup = ? ORDER BY {_RANKED} LIMIT ? OFFSET ?", cup, most, skip)


def leaders(db: Db, cup: int, most: int) -> list[CupTry]:
    """Finished tries, best first."""
    return _tries(db, f"cup = ? AND {_FINISHED} ORDER BY {_RANKED} LIMIT ?", cup, most)


def sharpest(db: Db, cup: int) -> CupTry | None:
    """The finished try whose mistakes cost least. Among equals, the one with the best place."""
    return next(iter(_tries(db, f"cup = ? AND {_FINISHED} ORDER BY cost, total DESC, account LIMIT 1", cup)), None)


def place_so_far(db: Db, cup: int, own: CupTry) -> int:
    """The place of a finished try. It counts along an index, and reads no row."""
    among = f"SELECT count(*) FROM cup_tries WHERE cup = :cup AND {_FINISHED}"
    sql = f"SELECT 1 + ({among} AND total > :total) + ({among} AND total = :total AND cost < :cost)"
    return int(db.execute(sql, {"cup": cup, "total": own.total_tenths, "cost": own.cost}).fetchone()[0])


def still_playing(db: Db, cup: int, most: int) -> list[int]:
    sql = f"SELECT account FROM cup_tries WHERE cup = ? AND status = {Status.PLAYING:d} LIMIT ?"
    return [account for (account,) in db.execute(sql, (cup, most)).fetchall()]


def has_ungraded(db: Db, cup: int) -> bool:
    sql = "SELECT 1 FROM ungraded u CROSS JOIN seats t WHERE t.round = u.round AND t.tournament = ? LIMIT 1"
    return db.execute(sql, (cup,)).fetchone() is not None


def _tries(db: Db, chosen: str, *values: int) -> list[CupTry]:
    sql = f"""SELECT account, CASE WHEN a.barred = 1 THEN '' ELSE a.name END, status, total, cost
              FROM (SELECT account, status, total, cost FROM cup_tries WHERE {chosen}) chosen
              JOIN accounts a ON a.id = account ORDER BY {_RANKED}"""
    rows = db.execute(sql, values).fetchall()
    return [CupTry(account, name, Status(status), total, cost) for account, name, status, total, cost in rows]
