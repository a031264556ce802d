"""Accounts: one for each player in each server. Their balances change only through the ledger."""

from typing import Literal, NamedTuple

from bot.store import Db
from bot.store.sessions import SessionKind

Pending = Literal["forget", "reset"]

LOWEST_USER_ID = 10**16  # A Discord id has 17 to 19 digits.


class Account(NamedTuple):
    """A player in one server, with their chips and their all-time score. `user` is None once they are forgotten."""

    id: int
    guild: int
    user: int | None
    name: str
    chips_tenths: int
    staked_tenths: int
    salt: bytes
    hash_run: int  # The run of the bot in which the next hash was made or shown.
    daily_day: int
    played_day: int
    played_rounds: int
    pending: Pending | None
    revision: int
    barred: int
    last_bet: int | None
    plays_in_private: int | None
    felt: str
    card_back: str
    possible_run: int  # Right moves in a row, if all that the coach has yet to grade were right.
    wins: int
    losses: int
    ties: int


# For queries that join accounts as `a`.
COLUMNS = """a.id, a.guild, a."user", a.name, a.chips, a.staked, a.salt, a.hash_run, a.daily_day, a.played_day,
             a.played_rounds, a.pending, a.revision, a.barred, a.last_bet, a.plays_in_private,
             a.felt, a.card_back, a.right_run + a.ungraded_moves,
             coalesce(s.wins, 0), coalesce(s.losses, 0), coalesce(s.ties, 0)"""
SCORE_JOIN = "LEFT JOIN scores s ON s.account = a.id AND s.span = 0"
_SELECT = f"SELECT {COLUMNS} FROM accounts a {SCORE_JOIN}"


class Record(NamedTuple):
    """A player's streaks, biggest win and luck since they were last reset."""

    since_round: int = 0
    streak: int = 0
    best_streak: int = 0
    worst_streak: int = 0
    biggest_win_tenths: int = 0
    graded_expected_tenths: float = 0.0
    luck_bets: float = 0.0
    luck_squares: float = 0.0
    luck_rounds: int = 0


class IdRange(NamedTuple):
    """A server's accounts, from `first` to `last` inclusive."""

    guild: int
    first: int
    last: int


_PERSONAL_TABLES = ("badges", "table_seats", "habits", "drills", "practice_tables", "challenge_tries", "rare_hands")
_IN_RANGE = 'guild = :guild AND id BETWEEN :first AND :last AND "user" IS NOT NULL'


def find(db: Db, guild: int, user: int) -> Account | None:
    row = db.execute(f'{_SELECT} WHERE a."user" = ? AND a.guild = ?', (user, guild)).fetchone()
    return Account(*row) if row else None


def get(db: Db, account: int) -> Account:
    return Account(*db.execute(f"{_SELECT} WHERE a.id = ?", (account,)).fetchone())


def of_user(db: Db, user: int) -> list[Account]:
    return [Account(*row) for row in db.execute(f'{_SELECT} WHERE a."user" = ?', (user,))]


def with_pending(db: Db) -> list[Account]:
    return [Account(*row) for row in db.execute(f"{_SELECT} WHERE a.pending IS NOT NULL")]


def waiting_for_reset(db: Db, guild: int) -> Account | None:
    """One whose reset waits for a table's round. It reads the server's tables, and not all of its accounts."""
    seated = f"""SELECT t.account FROM sessions g CROSS JOIN seats t
                WHERE g.guild = ? AND g.kind = {SessionKind.TABLE} AND t.round = g.round"""
    row = db.execute(f"{_SELECT} WHERE a.id IN ({seated}) AND a.pending = 'reset' LIMIT 1", (guild,)).fetchone()
    return Account(*row) if row else None


def count_poorer(db: Db, guild: int, than_tenths: int) -> int:
    """How many of those on the board of chips have less than this, counting their stakes."""
    sql = """SELECT count(*) FROM accounts
             WHERE guild = ? AND "user" IS NOT NULL AND unlisted = 0 AND chips + staked < ?"""
    return int(db.execute(sql, (guild, than_tenths)).fetchone()[0])


def next_range(db: Db, guild: int, after: int, most: int) -> IdRange | None:
    sql = "SELECT max(id) FROM (SELECT id FROM accounts WHERE guild = ? AND id > ? ORDER BY id LIMIT ?) batch"
    (last,) = db.execute(sql, (guild, after, most)).fetchone()
    return None if last is None else IdRange(guild, after + 1, last)


def create(db: Db, guild: int, user: int, name: str, salt: bytes, run: int) -> int:
    sql = 'INSERT INTO accounts (guild, "user", name, salt, hash_run) VALUES (?, ?, ?, ?, ?) RETURNING id'
    return int(db.execute(sql, (guild, user, name, salt, run)).fetchall()[0][0])


def create_nameless(db: Db, guild: int) -> int:
    """An account that is nobody's, like one that has been forgotten. It never plays, so it needs no salt."""
    sql = "INSERT INTO accounts (guild, name, salt) VALUES (?, '', ?) RETURNING id"
    return int(db.execute(sql, (guild, b"")).fetchall()[0][0])


def rename(db: Db, account: int, name: str) -> None:
    db.execute("UPDATE accounts SET name = ? WHERE id = ?", (name, account))


def set_salt(db: Db, account: int, salt: bytes, run: int) -> None:
    db.execute("UPDATE accounts SET salt = ?, hash_run = ? WHERE id = ?", (salt, run, account))


def set_daily_day(db: Db, account: int, day: int) -> None:
    db.execute("UPDATE accounts SET daily_day = ? WHERE id = ?", (day, account))


def set_played(db: Db, account: int, day: int, rounds: int) -> None:
    db.execute("UPDATE accounts SET played_day = ?, played_rounds = ? WHERE id = ?", (day, rounds, account))


def set_pending(db: Db, account: int, pending: Pending | None) -> None:
    db.execute("UPDATE accounts SET pending = ? WHERE id = ?", (pending, account))


def set_revision(db: Db, account: int, revision: int) -> None:
    db.execute("UPDATE accounts SET revision = ? WHERE id = ?", (revision, account))


def set_last_bet(db: Db, account: int, bet: int) -> None:
    db.execute("UPDATE accounts SET last_bet = ? WHERE id = ?", (bet, account))


def set_plays_in_private(db: Db, account: int, *, private: bool) -> None:
    db.execute("UPDATE accounts SET plays_in_private = ? WHERE id = ?", (int(private), account))


def set_barred(db: Db, account: int, *, barred: bool) -> None:
    db.execute("UPDATE accounts SET barred = ? WHERE id = ?", (int(barred), account))


def set_style(db: Db, account: int, felt: str, card_back: str) -> None:
    db.execute("UPDATE accounts SET felt = ?, card_back = ? WHERE id = ?", (felt, card_back, account))


def unlist(db: Db, account: int) -> None:
    """Keep an account that has never played off the boards, until it has finished a hand."""
    sql = "UPDATE accounts SET unlisted = 1 WHERE id = :id AND NOT EXISTS (SELECT 1 FROM seats WHERE account = :id)"
    db.execute(sql, {"id": account})


def record(db: Db, account: int) -> Record:
    sql = """SELECT since_round, streak, best_streak, worst_streak, biggest_win, graded_expected,
             luck_bets, luck_squares, luck_rounds FROM accounts WHERE id = ?"""
    return Record(*db.execute(sql, (account,)).fetchone())


_STREAK = """CASE WHEN :margin > 0 THEN CASE WHEN streak > 0 THEN streak + 1 ELSE 1 END
                  WHEN :margin < 0 THEN CASE WHEN streak < 0 THEN streak - 1 ELSE -1 END ELSE streak END"""
_NOTE_RESULT = f"""
    UPDATE accounts SET unlisted = 0, ungraded_moves = ungraded_moves + :moves, streak = {_STREAK},
        best_streak = CASE WHEN {_STREAK} > best_streak THEN {_STREAK} ELSE best_streak END,
        worst_streak = CASE WHEN {_STREAK} < worst_streak THEN {_STREAK} ELSE worst_streak END,
        biggest_win = CASE WHEN :net > biggest_win THEN :net ELSE biggest_win END
    WHERE id = :id"""


def note_result(db: Db, account: int, margin: int, net_tenths: int, moves: int) -> None:
    """Add a round to the record. `margin` is its hands won less hands lost, and `moves` those that the player made."""
    db.execute(_NOTE_RESULT, {"id": account, "margin": margin, "net": net_tenths, "moves": moves})


def start_afresh(db: Db, chosen: IdRange, chips_tenths: int, kind: Pending, now: float) -> None:
    """Set these accounts' chips, and clear their scores and statements. Rounds are kept."""
    values = chosen._asdict() | {"chips": chips_tenths, "kind": kind, "now": now}
    for sql in (
        f"""INSERT INTO ledger (at, account, kind, chips, staked)
            SELECT :now, id, :kind, :chips - chips, 0 FROM accounts WHERE {_IN_RANGE} AND chips != :chips""",
        f"DELETE FROM scores WHERE account IN (SELECT id FROM accounts WHERE {_IN_RANGE})",
        f"DELETE FROM chip_entries WHERE account IN (SELECT id FROM accounts WHERE {_IN_RANGE})",
        f"""INSERT INTO chip_entries SELECT id, 0, guild, :now, 'start', chips + staked FROM accounts
            WHERE {_IN_RANGE} AND chips + staked != 0 AND :kind = 'reset'""",
        f"""UPDATE accounts SET since_round = coalesce((SELECT max(round) FROM seats), 0), streak = 0, best_streak = 0,
            worst_streak = 0, biggest_win = 0, ungraded_moves = 0, graded_net = 0, graded_expected = 0,
            luck_bets = 0, luck_squares = 0, luck_rounds = 0, pending = NULL WHERE {_IN_RANGE}""",
    ):
        db.execute(sql, values)


def unlink(db: Db, chosen: IdRange) -> None:
    """Delete all that ties these accounts to people."""
    ids = f"SELECT id FROM accounts WHERE {_IN_RANGE}"
    statements = [
        *(f"DELETE FROM {table} WHERE account IN ({ids})" for table in _PERSONAL_TABLES),
        f"UPDATE accounts SET felt = 'green', card_back = 'ruby', right_run = 0 WHERE {_IN_RANGE}",
        f"UPDATE entrants SET message = NULL WHERE account IN ({ids})",
        f"DELETE FROM sessions WHERE kind = {SessionKind.SOLO} AND owner IN ({ids})",
        f"UPDATE admin_log SET reason = '' WHERE guild = :guild AND account IN ({ids})",
    ]
    if not chosen.guild:  # A direct-message channel belongs to one person.
        statements.append(
            f"UPDATE rounds SET channel = NULL WHERE id IN (SELECT round FROM seats WHERE account IN ({ids}))"
        )
    statements.append(f"UPDATE accounts SET active_day = 0 WHERE {_IN_RANGE}")
    statements.append(
        f"""UPDATE accounts SET "user" = NULL, name = '', barred = 0, last_bet = NULL, plays_in_private = NULL
            WHERE {_IN_RANGE}"""
    )
    for sql in statements:
        db.execute(sql, chosen._asdict())
