"""What is open in a channel: solo hands, shared tables and their lobbies."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.store import Db, accounts
from bot.store.accounts import Account


@dataclass(slots=True)
class Session:
    """`seconds` is the full length of the running clock, which it gets again after downtime."""

    id: int
    guild: int
    channel: int
    shared: bool
    owner: int
    mode: str
    seconds: int
    deadline: float
    round: int | None = None
    message: int | None = None
    secret: bytes | None = field(default=None, repr=False)
    lobby: int = 0


class Place(NamedTuple):
    """A seat taken in a lobby."""

    account: Account
    bet: int
    seed: str


def _where(db: Db, condition: str, *values: float) -> list[Session]:
    columns = "id, guild, channel, shared, owner, mode, seconds, deadline, round, message, secret, lobby"
    return [Session(*row) for row in db.execute(f"SELECT {columns} FROM sessions WHERE {condition}", values)]


def _one(db: Db, condition: str, *values: int) -> Session | None:
    return next(iter(_where(db, condition, *values)), None)


def get(db: Db, session: int) -> Session | None:
    return _one(db, "id = ?", session)


def of_round(db: Db, round_id: int) -> Session | None:
    return _one(db, "round = ?", round_id)


def solo(db: Db, account: int, channel: int) -> Session | None:
    return _one(db, "owner = ? AND channel = ? AND NOT shared", account, channel)


def table(db: Db, guild: int, channel: int) -> Session | None:
    return _one(db, "guild = ? AND channel = ? AND shared", guild, channel)


def tables(db: Db) -> list[Session]:
    return _where(db, "shared")


def in_guild(db: Db, guild: int) -> list[Session]:
    return _where(db, "guild = ?", guild)


def lobbies_of(db: Db, account: int) -> list[Session]:
    return _where(db, "id IN (SELECT session FROM places WHERE account = ? AND seed IS NOT NULL)", account)


def due(db: Db, now: float, most: int) -> list[Session]:
    return _where(db, "deadline <= ? ORDER BY deadline LIMIT ?", now, most)


def next_deadline(db: Db) -> float | None:
    deadline: float | None = db.execute("SELECT min(deadline) FROM sessions").fetchone()[0]
    return deadline


def renew_deadlines(db: Db, now: float) -> None:
    db.execute("UPDATE sessions SET deadline = ? + seconds", (now,))


def save(db: Db, session: Session) -> None:
    """Insert a session whose id is 0, or else update it."""
    s = session
    if s.id:
        sql = (
            "UPDATE sessions SET seconds = ?, deadline = ?, round = ?, message = ?, secret = ?, lobby = ? WHERE id = ?"
        )
        db.execute(sql, (s.seconds, s.deadline, s.round, s.message, s.secret, s.lobby, s.id))
    else:
        fixed = s.guild, s.channel, s.shared, s.owner, s.mode
        sql = "INSERT INTO sessions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        s.id = db.execute(sql, (*fixed, s.seconds, s.deadline, s.round, s.message, s.secret, s.lobby)).lastrowid or 0


def delete(db: Db, session: int) -> None:
    db.execute("DELETE FROM sessions WHERE id = ?", (session,))


def places(db: Db, session: int) -> list[Place]:
    sql = f"""SELECT p.bet, p.seed, {accounts.COLUMNS} FROM places p JOIN accounts a ON a.id = p.account
              {accounts.SCORE_JOIN} WHERE p.session = ? AND p.seed IS NOT NULL ORDER BY p.arrival"""
    return [Place(Account(*row[2:]), row[0], row[1]) for row in db.execute(sql, (session,))]


def last_bet(db: Db, session: int, account: int) -> int | None:
    row = db.execute("SELECT bet FROM places WHERE session = ? AND account = ?", (session, account)).fetchone()
    return int(row[0]) if row else None


def take_place(db: Db, session: int, account: int, bet: int, seed: str) -> None:
    """Sit down after the others, or change the bet and stay put."""
    sql = """INSERT INTO places VALUES (:session, :account, :bet, :seed,
                 (SELECT coalesce(max(arrival), 0) + 1 FROM places WHERE session = :session))
             ON CONFLICT DO UPDATE SET bet = :bet, seed = :seed,
                 arrival = iif(seed IS NULL, excluded.arrival, arrival)"""
    db.execute(sql, {"session": session, "account": account, "bet": bet, "seed": seed})


def vacate_place(db: Db, session: int, account: int) -> None:
    db.execute("UPDATE places SET seed = NULL WHERE session = ? AND account = ?", (session, account))
