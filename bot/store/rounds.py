"""Rounds and their seats. A round is stored as its secret, its cards so far and its decisions."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import Any

from bot.core import Card, Mode, Move, Rules
from bot.core.decisions import Actor, Decision
from bot.core.state import Seat
from bot.store import Db, accounts
from bot.store.accounts import Account


@dataclass(slots=True)
class SeatRow:
    account: Account
    bet: int
    limit: int | None = None
    idle: bool = False
    hinted: int = -1


@dataclass(slots=True)
class RoundRow:
    id: int
    guild: int
    channel: int | None
    table_id: int | None
    mode: Mode
    rules: Rules
    secret: bytes = field(repr=False)
    seeds: list[str]
    started: float
    seats: list[SeatRow]
    cards: Sequence[Card] = field(default=(), repr=False)
    decisions: list[Decision] = field(default_factory=list)
    told: int = 0
    finished: float | None = None
    followed_by: int | None = None


_SELECT = f"""
    SELECT r.id, r.guild, r.channel, r.table_id, r.mode, r.rules, r.secret, r.seeds, r.started, r.cards, r.decisions,
           r.told, r.finished, r.followed_by, t.bet, t.hand_limit, t.idle, t.hinted, {accounts.COLUMNS}
    FROM rounds r CROSS JOIN seats t ON t.round = r.id JOIN accounts a ON a.id = t.account {accounts.SCORE_JOIN}"""


def get(db: Db, round_id: int) -> RoundRow | None:
    rows = db.execute(f"{_SELECT} WHERE r.id = ? ORDER BY t.position", (round_id,)).fetchall()
    return _decode(rows) if rows else None


def every(db: Db) -> Iterator[RoundRow | int]:
    """All rounds, oldest first, one at a time. One that cannot be read comes as its id."""
    for round_id, rows in groupby(db.execute(f"{_SELECT} ORDER BY r.id, t.position"), key=lambda row: row[0]):
        try:
            yield _decode(list(rows))
        except (ValueError, KeyError):
            yield round_id


def newest_id(db: Db) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM rounds").fetchone()[0])


def insert(db: Db, row: RoundRow) -> None:
    sql = """INSERT INTO rounds (guild, channel, table_id, mode, rules, secret, seeds, started, cards, decisions, told)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, '', '', 0)"""
    place = row.guild, row.channel, row.table_id
    game = row.mode.value, _rules_text(row.rules), row.secret, ",".join(row.seeds)
    row.id = db.execute(sql, (*place, *game, row.started)).lastrowid or 0
    db.executemany(
        "INSERT INTO seats (round, position, account, bet, hand_limit) VALUES (?, ?, ?, ?, ?)",
        [(row.id, position, seat.account.id, seat.bet, seat.limit) for position, seat in enumerate(row.seats)],
    )


def save(db: Db, row: RoundRow) -> None:
    decisions = " ".join(f"{each.seat}:{each.move}:{each.actor}:{each.short:d}" for each in row.decisions)
    sql = "UPDATE rounds SET cards = ?, decisions = ?, told = ?, finished = ? WHERE id = ?"
    db.execute(sql, (" ".join(map(str, row.cards)), decisions, row.told, row.finished, row.id))


def save_seat(db: Db, row: RoundRow, position: int) -> None:
    seat = row.seats[position]
    sql = "UPDATE seats SET hand_limit = ?, idle = ?, hinted = ? WHERE round = ? AND position = ?"
    db.execute(sql, (seat.limit, seat.idle, seat.hinted, row.id, position))


def save_result(db: Db, round_id: int, position: int, seat: Seat) -> None:
    sql = "UPDATE seats SET net = ?, wins = ?, losses = ?, ties = ? WHERE round = ? AND position = ?"
    db.execute(sql, (seat.net_tenths, *seat.score, round_id, position))


def set_follower(db: Db, round_id: int, follower: int) -> None:
    db.execute("UPDATE rounds SET followed_by = ? WHERE id = ?", (follower, round_id))


def recent_ids(db: Db, account: int, skip: int, most: int) -> list[int]:
    """An account's finished rounds, newest first."""
    sql = "SELECT round FROM seats WHERE account = ? AND net IS NOT NULL ORDER BY round DESC LIMIT ? OFFSET ?"
    return [round_id for (round_id,) in db.execute(sql, (account, most, skip))]


def open_ids(db: Db, account: int) -> list[int]:
    sql = """SELECT t.round FROM sessions CROSS JOIN seats t ON t.round = sessions.round
             WHERE t.account = ? AND t.net IS NULL"""
    return [round_id for (round_id,) in db.execute(sql, (account,))]


def _decode(rows: Sequence[Any]) -> RoundRow:
    first = rows[0]
    mode, rules, secret, seeds, started, cards, decisions = first[4:11]
    seats = [SeatRow(Account(*row[18:]), row[14], row[15], bool(row[16]), row[17]) for row in rows]
    return RoundRow(
        first[0], first[1], first[2], first[3], Mode(mode), _rules(rules), secret, seeds.split(","), started, seats,
        [Card.parse(card) for card in cards.split()], [_decision(each) for each in decisions.split()], *first[11:14],
    )  # fmt: skip


@lru_cache(maxsize=512)
def _decision(text: str) -> Decision:
    seat, move, actor, short = text.split(":")
    return Decision(int(seat), Move(move), Actor(actor), short == "1")


@lru_cache(maxsize=128)
def _rules(text: str) -> Rules:
    return Rules.from_json(json.loads(text))


@lru_cache(maxsize=128)
def _rules_text(rules: Rules) -> str:
    return json.dumps(rules.to_json(), separators=(",", ":"))
