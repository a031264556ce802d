"""Who sits, or has sat, at a shared table."""

from dataclasses import dataclass, fields

from bot.store import Db, accounts
from bot.store.accounts import Account


@dataclass(slots=True)
class TableSeat:
    """One player at one table. It outlasts their seat, so that the table remembers their bet."""

    account: Account
    seated: bool = False
    arrival: int = 0  # Seats play in this order.
    bet: int = -1  # Staked once they have joined. Otherwise it is their last bet, or -1.
    seed: str | None = None  # Their part of the next deal's seed, once they have joined.
    joined_day: int = 0  # The day whose cap that round counts towards.
    was_short: bool = False  # The bet is 0 only for want of chips.
    sat_out: int = 0  # Rounds in a row that were dealt without them.
    left_in: int = -1  # The lobby in which they left.
    returned_in: int = -1  # The lobby in which new limits sent their bet back.

    @property
    def has_joined(self) -> bool:
        """Whether their bet is down for the next deal."""
        return self.seed is not None


_NAMES = [each.name for each in fields(TableSeat)[1:]]
_SELECT = f"""SELECT {", ".join(f"p.{name}" for name in _NAMES)}, {accounts.COLUMNS}
              FROM table_seats p JOIN accounts a ON a.id = p.account {accounts.SCORE_JOIN}"""
_SAVE = f"""INSERT INTO table_seats (session, account, {", ".join(_NAMES)}) VALUES (?, ?{", ?" * len(_NAMES)})
            ON CONFLICT (session, account) DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in _NAMES)}"""


def _where(db: Db, condition: str, values: object) -> list[TableSeat]:
    rows = db.execute(f"{_SELECT} WHERE {condition} ORDER BY p.arrival, p.account", values).fetchall()
    return [TableSeat(Account(*row[len(_NAMES) :]), *row[: len(_NAMES)]) for row in rows]


def taken(db: Db, session: int) -> list[TableSeat]:
    """Those who have a seat, in their order."""
    return _where(db, "p.session = ? AND p.seated = 1", (session,))


def of_account(db: Db, session: int, account: Account) -> TableSeat:
    found = _where(db, "p.session = ? AND p.account = ?", (session, account.id))
    return found[0] if found else TableSeat(account)


def save(db: Db, session: int, seat: TableSeat) -> None:
    values = (getattr(seat, name) for name in _NAMES)
    db.execute(_SAVE, (session, seat.account.id, *(int(each) if isinstance(each, bool) else each for each in values)))
