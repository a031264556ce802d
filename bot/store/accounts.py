"""A player in one server. Balances change only through the ledger."""

from typing import NamedTuple

from bot.store import Db


class Account(NamedTuple):
    id: int
    guild: int
    user: int | None
    name: str
    chips_tenths: int
    staked_tenths: int
    secret: bytes
    daily_day: int
    played_day: int
    played_rounds: int
    pending: str | None
    wins: int
    losses: int
    ties: int


# For queries that join accounts as `a`.
COLUMNS = """a.id, a.guild, a.user, a.name, a.chips, a.staked, a.secret, a.daily_day, a.played_day, a.played_rounds,
             a.pending, coalesce(s.wins, 0), coalesce(s.losses, 0), coalesce(s.ties, 0)"""
SCORE_JOIN = "LEFT JOIN scores s ON s.account = a.id AND s.span = 0"
_SELECT = f"SELECT {COLUMNS} FROM accounts a {SCORE_JOIN}"


class Record(NamedTuple):
    since_round: int = 0
    streak: int = 0
    best_streak: int = 0
    worst_streak: int = 0
    biggest_win_tenths: int = 0
    graded_net_tenths: int = 0
    graded_expected_tenths: float = 0.0


def find(db: Db, guild: int, user: int) -> Account | None:
    row = db.execute(f"{_SELECT} WHERE a.user = ? AND a.guild = ?", (user, guild)).fetchone()
    return Account(*row) if row else None


def get(db: Db, account: int) -> Account:
    return Account(*db.execute(f"{_SELECT} WHERE a.id = ?", (account,)).fetchone())


def of_user(db: Db, user: int) -> list[Account]:
    return [Account(*row) for row in db.execute(f"{_SELECT} WHERE a.user = ?", (user,))]


def create(db: Db, guild: int, user: int, name: str, secret: bytes) -> int:
    sql = "INSERT INTO accounts (guild, user, name, secret) VALUES (?, ?, ?, ?)"
    return db.execute(sql, (guild, user, name, secret)).lastrowid or 0


def rename(db: Db, account: int, name: str) -> None:
    db.execute("UPDATE accounts SET name = ? WHERE id = ?", (name, account))


def set_secret(db: Db, account: int, secret: bytes) -> None:
    db.execute("UPDATE accounts SET secret = ? WHERE id = ?", (secret, account))


def set_daily_day(db: Db, account: int, day: int) -> None:
    db.execute("UPDATE accounts SET daily_day = ? WHERE id = ?", (day, account))


def set_played(db: Db, account: int, day: int, rounds: int) -> None:
    db.execute("UPDATE accounts SET played_day = ?, played_rounds = ? WHERE id = ?", (day, rounds, account))


def set_pending(db: Db, account: int, pending: str | None) -> None:
    db.execute("UPDATE accounts SET pending = ? WHERE id = ?", (pending, account))


def record(db: Db, account: int) -> Record:
    sql = """SELECT since_round, streak, best_streak, worst_streak, biggest_win, graded_net, graded_expected
             FROM accounts WHERE id = ?"""
    return Record(*db.execute(sql, (account,)).fetchone())


def note_result(db: Db, account: int, margin: int, net_tenths: int) -> None:
    """`margin` is the round's hands won less hands lost. An even round leaves the streak alone."""
    streak = "iif(:margin > 0, max(streak, 0) + 1, iif(:margin < 0, min(streak, 0) - 1, streak))"
    sql = f"""UPDATE accounts SET streak = {streak}, best_streak = max(best_streak, {streak}),
              worst_streak = min(worst_streak, {streak}), biggest_win = max(biggest_win, :net) WHERE id = :id"""
    db.execute(sql, {"id": account, "margin": margin, "net": net_tenths})


def start_afresh(db: Db, guild: int, account: int | None, chips_tenths: int, kind: str, now: float) -> None:
    """Set the chips and clear the scores of one account, or of the whole server. Rounds are kept."""
    chosen = "id = :id" if account else "guild = :guild AND user IS NOT NULL"
    values = {"id": account, "guild": guild, "chips": chips_tenths, "kind": kind, "now": now}
    for sql in (
        f"""INSERT INTO ledger (at, account, kind, chips, staked)
            SELECT :now, id, :kind, :chips - chips, 0 FROM accounts WHERE {chosen} AND chips != :chips""",
        f"DELETE FROM scores WHERE account IN (SELECT id FROM accounts WHERE {chosen})",
        f"""UPDATE accounts SET since_round = (SELECT coalesce(max(id), 0) FROM rounds), streak = 0, best_streak = 0,
            worst_streak = 0, biggest_win = 0, graded_net = 0, graded_expected = 0, pending = NULL WHERE {chosen}""",
    ):
        db.execute(sql, values)


def unlink(db: Db, account: Account) -> None:
    """Delete all that ties an account to a person."""
    db.execute("UPDATE accounts SET user = NULL, name = '' WHERE id = ?", (account.id,))
    db.execute("DELETE FROM places WHERE account = ?", (account.id,))
    db.execute("UPDATE admin_log SET reason = '' WHERE guild = ? AND account = ?", (account.guild, account.id))
    if not account.guild:  # A direct-message channel belongs to one person.
        sql = "UPDATE rounds SET channel = NULL WHERE id IN (SELECT round FROM seats WHERE account = ?)"
        db.execute(sql, (account.id,))
