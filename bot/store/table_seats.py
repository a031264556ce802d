"""Who sits, or has sat, at a shared table."""

from dataclasses import dataclass

from bot.store import Db, accounts
from bot.store.accounts import Account


@dataclass(slots=True)
class TableSeat:
    """With a `seed`, the player is in the lobby and `bet` is staked. Without, it is their last bet, or -1.

    The last three name the lobby in which a seat is held for them, they left, or their bet was returned.
    """

    account: Account
    bet: int = -1
    seed: str | None = None
    arrival: int = 0
    held_in: int = -1
    left_in: int = -1
    returned_in: int = -1


_SELECT = f"""SELECT p.bet, p.seed, p.arrival, p.held_in, p.left_in, p.returned_in, {accounts.COLUMNS}
              FROM table_seats p JOIN accounts a ON a.id = p.account {accounts.SCORE_JOIN}"""


def _where(db: Db, condition: str, values: object) -> list[TableSeat]:
    rows = db.execute(f"{_SELECT} WHERE {condition} ORDER BY p.arrival, p.account", values).fetchall()
    return [TableSeat(Account(*row[6:]), *row[:6]) for row in rows]


def in_lobby(db: Db, session: int, lobby: int) -> list[TableSeat]:
    """Those who are seated, have a seat held, or had their bet returned, in order of arrival."""
    condition = "p.session = :session AND (p.seed IS NOT NULL OR :lobby IN (p.held_in, p.returned_in))"
    return _where(db, condition, {"session": session, "lobby": lobby})


def of_account(db: Db, session: int, account: Account) -> TableSeat:
    found = _where(db, "p.session = ? AND p.account = ?", (session, account.id))
    return found[0] if found else TableSeat(account)


def save(db: Db, session: int, place: TableSeat) -> None:
    sql = """INSERT INTO table_seats (session, account, bet, seed, arrival, held_in, left_in, returned_in)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (session, account) DO UPDATE SET
             bet = excluded.bet, seed = excluded.seed, arrival = excluded.arrival,
             held_in = excluded.held_in, left_in = excluded.left_in, returned_in = excluded.returned_in"""
    marks = place.held_in, place.left_in, place.returned_in
    db.execute(sql, (session, place.account.id, place.bet, place.seed, place.arrival, *marks))
