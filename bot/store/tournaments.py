"""Tournaments and their entrants."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from bot.core import Mode, Rules
from bot.store import Db


class ContestKind(StrEnum):
    """The contests that are played from stacks, and stored as tournaments."""

    TOURNAMENT = auto()
    CUP = auto()
    DUEL = auto()


@dataclass(slots=True, kw_only=True)
class Tournament:
    """A tournament's terms and times. One that has ended with nobody placed was called off."""

    id: int
    guild: int
    hands: int
    minutes: int
    buy_in: int
    mode: Mode
    rules: Rules
    reached_at: float  # When players could last be known to reach us. An outage since then moves the deadline.
    started: float | None = None
    ended: float | None = None
    kind: ContestKind = ContestKind.TOURNAMENT
    cut_seconds: float = 0  # How much sooner it is to end, since only absent entrants are left.


@dataclass(slots=True)
class Entrant:
    """One player's stack, hands and result. One who is barred or forgotten has no name.

    `played` counts the hands that have ended, and `staked_tenths` rides on the one that is open.
    """

    account: int
    user: int | None
    name: str
    arrival: int
    stack_tenths: int
    bet: int
    staked_tenths: int = 0
    played: int = 0
    round: int | None = None
    done: bool = False
    message: int | None = None
    revision: int = 0
    place: int | None = None
    prize_tenths: int | None = None  # Until it is set, the buy-in is staked.
    shortfall_tenths: int = 0  # What missed hands cost beyond the stack.
    disqualified: bool = False

    @property
    def worth_tenths(self) -> int:
        return self.stack_tenths + self.staked_tenths

    @property
    def sum_tenths(self) -> int:
        """What places go by."""
        return self.worth_tenths - self.shortfall_tenths


_COLUMNS = "id, guild, hands, minutes, buy_in, mode, rules, reached_at, started, ended, kind, cut_seconds"
_SELECT = f"SELECT {_COLUMNS} FROM tournaments"
_SELECT_ENTRANTS = """
    SELECT e.account, a."user", CASE WHEN a.barred = 1 THEN '' ELSE a.name END, e.arrival, e.stack, e.bet, e.staked,
           e.played, e.round, e.done, e.message, e.revision, e.place, e.prize, e.shortfall, e.disqualified
    FROM entrants e JOIN accounts a ON a.id = e.account WHERE e.tournament = ?"""


def get(db: Db, tournament: int) -> Tournament | None:
    row = db.execute(f"{_SELECT} WHERE id = ?", (tournament,)).fetchone()
    return _decode(row) if row else None


def every_started(db: Db) -> Iterator[Tournament]:
    return map(_decode, db.execute(f"{_SELECT} WHERE started IS NOT NULL ORDER BY id"))


def save(db: Db, row: Tournament) -> None:
    sql = f"""INSERT INTO tournaments ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
              ON CONFLICT (id) DO UPDATE SET
              mode = excluded.mode, rules = excluded.rules, reached_at = excluded.reached_at,
              started = excluded.started, ended = excluded.ended, cut_seconds = excluded.cut_seconds"""
    terms = row.hands, row.minutes, row.buy_in, row.mode.value, json.dumps(row.rules.to_json())
    times = row.reached_at, row.started, row.ended
    db.execute(sql, (row.id, row.guild, *terms, *times, row.kind.value, row.cut_seconds))


def entrants(db: Db, tournament: int) -> list[Entrant]:
    """A tournament's entrants, in order of entry."""
    return [Entrant(*row) for row in db.execute(f"{_SELECT_ENTRANTS} ORDER BY e.arrival", (tournament,)).fetchall()]


def entrant(db: Db, tournament: int, account: int) -> Entrant | None:
    row = db.execute(f"{_SELECT_ENTRANTS} AND e.account = ?", (tournament, account)).fetchone()
    return Entrant(*row) if row else None


def save_entrant(db: Db, tournament: int, row: Entrant) -> None:
    sql = """INSERT INTO entrants VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
             ON CONFLICT (tournament, account) DO UPDATE SET
             stack = excluded.stack, staked = excluded.staked, played = excluded.played,
             bet = excluded.bet, round = excluded.round, done = excluded.done, message = excluded.message,
             revision = excluded.revision, place = excluded.place, prize = excluded.prize,
             shortfall = excluded.shortfall, disqualified = excluded.disqualified"""
    play = row.stack_tenths, row.staked_tenths, row.played, row.bet, row.round, int(row.done)
    result = row.place, row.prize_tenths, row.shortfall_tenths, int(row.disqualified)
    db.execute(sql, (tournament, row.account, row.arrival, *play, row.message, row.revision, *result))


def save_place(db: Db, tournament: int, account: int, place: int | None) -> None:
    """An entrant's result, where there is no prize."""
    sql = "UPDATE entrants SET place = ?, prize = 0, revision = revision + 1 WHERE tournament = ? AND account = ?"
    db.execute(sql, (place, tournament, account))


def remove_entrant(db: Db, tournament: int, account: int) -> None:
    db.execute("DELETE FROM entrants WHERE tournament = ? AND account = ?", (tournament, account))


def open_ids_of(db: Db, account: int) -> list[int]:
    """The tournaments and cups in which an account has yet to get a result. Duels are found by their sessions."""
    sql = """SELECT e.tournament FROM entrants e JOIN tournaments t ON t.id = e.tournament
             WHERE e.account = ? AND e.prize IS NULL AND t.kind != ?"""
    return [tournament for (tournament,) in db.execute(sql, (account, ContestKind.DUEL.value)).fetchall()]


def stack_of(db: Db, tournament: int, account: int) -> tuple[int, int, int]:
    """What is left to bet, what is staked, and how many hands have ended."""
    sql = "SELECT stack, staked, played FROM entrants WHERE tournament = ? AND account = ?"
    stack, staked, played = db.execute(sql, (tournament, account)).fetchone()
    return stack, staked, played


def move_stack(db: Db, tournament: int, account: int, stack_tenths: int, staked_tenths: int, played: int = 0) -> None:
    sql = """UPDATE entrants SET stack = stack + ?, staked = staked + ?, played = played + ?
             WHERE tournament = ? AND account = ?"""
    db.execute(sql, (stack_tenths, staked_tenths, played, tournament, account))


def void_hand(db: Db, round_id: int) -> bool:
    """Take a damaged round off its entrant, who is dealt another in its place. False if it is no entrant's."""
    sql = "UPDATE entrants SET stack = stack + staked, staked = 0, round = NULL WHERE round = ?"
    return db.execute(sql, (round_id,)).rowcount > 0


def duels_won(db: Db, account: int, rival: int, up_to: int) -> int:
    """How many duels one account has won against another, up to and including this one."""
    sql = """SELECT count(*) FROM entrants e JOIN entrants r ON r.tournament = e.tournament
             JOIN tournaments t ON t.id = e.tournament
             WHERE e.account = ? AND r.account = ? AND e.tournament <= ? AND t.kind = ? AND e.place < r.place"""
    return int(db.execute(sql, (account, rival, up_to, ContestKind.DUEL.value)).fetchone()[0])


def net_of_hands(db: Db, tournament: int, account: int) -> tuple[int, int]:
    """How many of an entrant's hands have settled, and their net in tenths."""
    sql = """SELECT count(net), coalesce(sum(net), 0) FROM seats WHERE account = ? AND tournament = ?"""
    hands, net = db.execute(sql, (account, tournament)).fetchone()
    return int(hands), int(net)


def _decode(row: Any) -> Tournament:
    tournament, guild, hands, minutes, buy_in, mode, rules, reached_at, started, ended, kind, cut_seconds = row
    return Tournament(
        id=tournament,
        guild=guild,
        hands=hands,
        minutes=minutes,
        buy_in=buy_in,
        mode=Mode(mode),
        rules=Rules.from_json(json.loads(rules)),
        reached_at=reached_at,
        started=started,
        ended=ended,
        kind=ContestKind(kind),
        cut_seconds=cut_seconds,
    )
