"""Rounds and their seats. A round is stored as its secret, its cards so far and its decisions."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum, auto
from functools import lru_cache
from typing import Any

from bot.core import Card, Mode, Move, Rules
from bot.core.cards import DECK, PLACE_IN_DECK, parse_cards
from bot.core.decisions import Actor, Decision
from bot.core.shoe import ShoeSpec
from bot.core.state import Seat
from bot.store import DamagedRound, Db, Lock, accounts, activity, is_damage
from bot.store.accounts import Account
from bot.store.periods import DAY_SECONDS

_RECENT_ROUNDS = 50


class Idle(IntEnum):
    """The reason why a seat is played automatically, if it is."""

    NO = 0
    TIMED_OUT = 1
    WITHDRAWN = 2
    NEW_SEASON = 3
    CLOSED = 4


class Shuffle(StrEnum):
    """The reason why a lasting shoe was shuffled before a round."""

    NEW = auto()
    CUT_CARD = auto()
    RULES = auto()
    STAKE = auto()


@dataclass(slots=True)
class LastingShoe:
    """A shoe that goes on from round to round.

    A new shoe takes its first round's id. `smallest_stakes` is by account.
    """

    id: int | None
    smallest_stakes: dict[int, int]
    shuffle: Shuffle | None


@dataclass(slots=True)
class SeatRow:
    """One player's seat in a stored round."""

    account: Account
    bet: int
    limit: int | None = None
    idle: Idle = Idle.NO
    hinted: int = -1  # How many decisions the seat had made when it last took a hint, or -1 if it took none.
    hurried: bool = False
    tournament: int | None = None
    private: bool | None = False  # None for a hand from before this was stored.


@dataclass(slots=True, kw_only=True)
class RoundRow:
    """A stored round, with all that is needed to replay it."""

    id: int = 0
    guild: int
    channel: int | None
    table_id: int | None
    rules: Rules
    shoe: ShoeSpec
    lasting: LastingShoe | None = None
    started: float
    seats: list[SeatRow]
    cards: Sequence[Card] = field(default=(), repr=False)
    decisions: list[Decision] = field(default_factory=list)
    story_start: int = 0  # How many events came before the latest change.
    finished: float | None = None
    followed_by: int | None = None

    @property
    def mode(self) -> Mode:
        return self.shoe.mode

    @property
    def lock(self) -> Lock:
        return Lock.of(self.guild, self.seats[0].account.user)

    @property
    def tournament(self) -> int | None:
        return self.seats[0].tournament

    @property
    def is_duel(self) -> bool:
        """A duel's round is the only one that is played both at a table and from stacks."""
        return self.table_id is not None and self.tournament is not None

    @property
    def gone(self) -> tuple[Card, ...] | None:
        """The cards of a lasting shoe's earlier rounds."""
        return self.shoe.gone if self.lasting else None

    def was_played_by_hand(self, position: int) -> bool:
        """False if a limit or the clock played this seat from the deal on, so that its player decided nothing."""
        seat = self.seats[position]
        if seat.limit is None and not seat.idle:
            return True
        return any(each.seat == position and each.actor.is_player for each in self.decisions)


_SELECT = f"""
    SELECT r.id, r.guild, r.channel, r.table_id, r.mode, r.rules, r.secret, r.seeds, r.started, r.cards, r.decisions,
           r.story_start, r.finished, r.followed_by, h.shoe, h.gone, h.smallest_stakes, h.shuffle,
           t.bet, t.hand_limit, t.idle, t.hinted, t.hurried, t.tournament, t.private, {accounts.COLUMNS}
    FROM rounds r JOIN seats t ON t.round = r.id JOIN accounts a ON a.id = t.account {accounts.SCORE_JOIN}
    LEFT JOIN round_shoes h ON h.round = r.id WHERE r.id = ? ORDER BY t.position"""
_ROUND_COLUMNS, _SEAT_COLUMNS = 18, 7


def get(db: Db, round_id: int) -> RoundRow | None:
    try:
        rows = db.execute(_SELECT, (round_id,)).fetchall()
        return _decode(rows) if rows else None
    except Exception as error:
        if isinstance(error, ValueError | TypeError | AttributeError | IndexError) or is_damage(error):
            raise DamagedRound(round_id, "cannot be read") from error
        raise


def every_id(db: Db) -> Iterator[int]:
    """Every round's id, oldest first. It reads the seats, and so gets past a damaged page of rounds."""
    return (round_id for (round_id,) in db.execute("SELECT DISTINCT round FROM seats ORDER BY round"))


def exists(db: Db, round_id: int) -> bool:
    """Whether there is such a round. It asks the seats last, since they may be what is damaged."""
    try:
        return any(
            db.execute(f"SELECT 1 FROM {table} WHERE round = ?", (round_id,)).fetchone()
            for table in ("sessions", "ungraded", "seats")
        )
    except Exception as error:
        if is_damage(error):
            return False
        raise


def count(db: Db) -> int:
    return int(db.execute("SELECT count(*) FROM seats WHERE position = 0").fetchone()[0])


def insert(db: Db, row: RoundRow, lowest_id: int) -> None:
    """Store a new round. On PostgreSQL, a trigger moves the id past any that another writer is about to commit."""
    sql = """
        INSERT INTO rounds (id, guild, channel, table_id, mode, rules, secret, seeds, started, cards, decisions,
                            story_start)
        VALUES (coalesce((SELECT max(id) + 1 FROM rounds WHERE id >= :id), :id),
                :guild, :channel, :table_id, :mode, :rules, :secret, :seeds, :started, '', '', 0) RETURNING id"""
    values = {
        "id": lowest_id,
        "guild": row.guild,
        "channel": row.channel,
        "table_id": row.table_id,
        "mode": row.mode.value,
        "rules": _rules_text(row.rules),
        "secret": row.shoe.secret,
        "seeds": ",".join(row.shoe.seeds),
        "started": row.started,
    }
    row.id = db.execute(sql, values).fetchall()[0][0]
    if lasting := row.lasting:
        lasting.id = lasting.id or row.id
        gone = bytes(PLACE_IN_DECK[card] for card in row.shoe.gone)
        shoe = lasting.id, gone, json.dumps(lasting.smallest_stakes), lasting.shuffle and lasting.shuffle.value
        db.execute("INSERT INTO round_shoes VALUES (?, ?, ?, ?, ?)", (row.id, *shoe))
    sql = """INSERT INTO seats (round, position, account, bet, hand_limit, hurried, tournament, private)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?)"""
    for position, seat in enumerate(row.seats):
        terms = seat.bet, seat.limit, int(seat.hurried), seat.tournament, int(bool(seat.private))
        db.execute(sql, (row.id, position, seat.account.id, *terms))
        activity.note_play(db, seat.account.id, int(row.started // DAY_SECONDS))


def save(db: Db, row: RoundRow) -> None:
    decisions = " ".join(f"{each.seat}:{each.move}:{each.actor}:{each.short:d}" for each in row.decisions)
    sql = "UPDATE rounds SET cards = ?, decisions = ?, story_start = ?, finished = ? WHERE id = ?"
    db.execute(sql, (" ".join(map(str, row.cards)), decisions, row.story_start, row.finished, row.id))


def save_seat(db: Db, row: RoundRow, position: int) -> None:
    seat = row.seats[position]
    sql = "UPDATE seats SET hand_limit = ?, idle = ?, hinted = ?, hurried = ? WHERE round = ? AND position = ?"
    db.execute(sql, (seat.limit, int(seat.idle), seat.hinted, int(seat.hurried), row.id, position))


def save_result(db: Db, round_id: int, position: int, seat: Seat) -> None:
    sql = "UPDATE seats SET net = ?, wins = ?, losses = ?, ties = ? WHERE round = ? AND position = ?"
    db.execute(sql, (seat.net_tenths, *seat.score, round_id, position))


def has_later(db: Db, account: int, round_id: int) -> bool:
    """Whether the player has been dealt another round since."""
    sql = "SELECT 1 FROM seats WHERE account = ? AND round > ? LIMIT 1"
    return db.execute(sql, (account, round_id)).fetchone() is not None


def make_private(db: Db, round_id: int) -> None:
    db.execute("UPDATE seats SET private = 1 WHERE round = ?", (round_id,))


def is_private(db: Db, round_id: int) -> bool:
    return db.execute("SELECT 1 FROM seats WHERE round = ? AND private = 1", (round_id,)).fetchone() is not None


def set_channel(db: Db, round_id: int, channel: int) -> None:
    db.execute("UPDATE rounds SET channel = ? WHERE id = ?", (channel, round_id))


def set_follower(db: Db, round_id: int, follower: int) -> None:
    db.execute("UPDATE rounds SET followed_by = ? WHERE id = ?", (follower, round_id))


def recent_ids(db: Db, account: int, skip: int, most: int) -> list[int]:
    """An account's finished rounds, newest first."""
    sql = "SELECT round FROM seats WHERE account = ? AND net IS NOT NULL ORDER BY round DESC LIMIT ? OFFSET ?"
    return [round_id for (round_id,) in db.execute(sql, (account, most, skip))]


def latest_solo_id(db: Db, account: int, channel: int) -> int | None:
    """An account's latest solo round. It looks only among the recent ones, so that it takes constant time."""
    sql = f"""SELECT max(id) FROM rounds WHERE channel = ? AND table_id IS NULL
              AND id IN (SELECT round FROM seats WHERE account = ? AND tournament IS NULL
                         ORDER BY round DESC LIMIT {_RECENT_ROUNDS})"""
    round_id: int | None = db.execute(sql, (channel, account)).fetchone()[0]
    return round_id


def open_ids(db: Db, account: int) -> list[int]:
    sql = """SELECT t.round FROM sessions s CROSS JOIN seats t
             WHERE t.round = s.round AND t.account = ? AND t.net IS NULL"""
    try:
        return [round_id for (round_id,) in db.execute(sql, (account,))]
    except Exception as error:
        if is_damage(error):
            for (round_id,) in db.execute("SELECT round FROM sessions WHERE round IS NOT NULL").fetchall():
                get(db, round_id)  # Raises DamagedRound for the one at fault, so that it is set aside.
        raise


def _decode(rows: Sequence[Any]) -> RoundRow:
    round_id, guild, channel, table_id, mode, rules, secret, seeds, *rest = rows[0][:_ROUND_COLUMNS]
    started, cards, decisions, story_start, finished, followed_by, shoe_id, gone, smallest, shuffle = rest
    lasting = None
    if shoe_id is not None:
        stakes = {int(account): stake for account, stake in json.loads(smallest).items()}
        lasting = LastingShoe(shoe_id, stakes, Shuffle(shuffle) if shuffle else None)
    return RoundRow(
        id=round_id,
        guild=guild,
        channel=channel,
        table_id=table_id,
        rules=_rules(rules),
        shoe=ShoeSpec(
            secret,
            tuple(seeds.split(",")),
            Mode(mode),
            _rules(rules).decks,
            tuple(DECK[place] for place in gone or b""),
        ),
        lasting=lasting,
        started=started,
        seats=[_seat(row[_ROUND_COLUMNS:]) for row in rows],
        cards=parse_cards(cards),
        decisions=[_decision(each) for each in decisions.split()],
        story_start=story_start,
        finished=finished,
        followed_by=followed_by,
    )


def _seat(columns: Sequence[Any]) -> SeatRow:
    bet, limit, idle, hinted, hurried, tournament, private = columns[:_SEAT_COLUMNS]
    account, private = Account(*columns[_SEAT_COLUMNS:]), None if private is None else bool(private)
    return SeatRow(account, bet, limit, Idle(idle), hinted, bool(hurried), tournament, private)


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
