"""Files of balances that wait for their Confirm, or are being applied. Each balance is deleted as it is set.

A file can have 100,000 rows, so it is stored, applied and deleted in parts, each in a transaction of its own.
"""

from typing import NamedTuple

from bot.store import Db, is_sqlite

_DELETED_AT_ONCE = 5_000
_DISCARDED = "confirmed = 0 AND expires = 0"
_HAS_BALANCES = "EXISTS (SELECT 1 FROM import_balances b WHERE b.import = imports.id)"
_COLUMNS = '"user", chips, name'


class Import(NamedTuple):
    """One uploaded file of balances. Until it is `confirmed` it is a preview, which is of no use once it `expires`."""

    id: int
    guild: int
    balances: int
    total_tenths: int
    confirmed: int
    expires: float


class Balance(NamedTuple):
    """One row of an import: the chips that a member is to have. `name` is empty if the file has none."""

    user: int
    chips_tenths: int
    name: str


def add(db: Db, row: Import) -> None:
    db.execute("INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?)", row)


def add_balances(db: Db, import_id: int, balances_json: str) -> None:
    """`balances_json` is a list of `Balance`."""
    if is_sqlite(db):
        rows = """SELECT ?, json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]')
                  FROM json_each(?)"""
    else:
        rows = """SELECT ?, CAST(value ->> 0 AS BIGINT), CAST(value ->> 1 AS BIGINT), value ->> 2
                  FROM json_array_elements(CAST(? AS json))"""
    db.execute(f"INSERT INTO import_balances {rows}", (import_id, balances_json))


def get(db: Db, import_id: int) -> Import | None:
    row = db.execute("SELECT * FROM imports WHERE id = ?", (import_id,)).fetchone()
    return Import(*row) if row else None


def hold_preview(db: Db, import_id: int, now: float) -> bool:
    """Lock a preview's row until the commit. False if it has expired or is gone.

    The update changes nothing. It is there because `purge` deletes previews without taking the server's lock.
    """
    return (
        db.execute("UPDATE imports SET expires = expires WHERE id = ? AND expires > ?", (import_id, now)).rowcount == 1
    )


def confirm(db: Db, import_id: int) -> None:
    db.execute("UPDATE imports SET confirmed = 1 WHERE id = ?", (import_id,))


def discard_preview(db: Db, guild: int) -> None:
    """End the server's preview, if it has one, and leave it for `purge` to delete."""
    db.execute("UPDATE imports SET expires = 0 WHERE guild = ? AND confirmed = 0", (guild,))


def under_way(db: Db) -> list[Import]:
    return [Import(*row) for row in db.execute(f"SELECT * FROM imports WHERE confirmed = 1 AND {_HAS_BALANCES}")]


def balances_left(db: Db, guild: int) -> int:
    """How many confirmed balances are yet to be set in a server."""
    sql = """SELECT count(*) FROM import_balances
             WHERE import IN (SELECT id FROM imports WHERE guild = ? AND confirmed = 1)"""
    return int(db.execute(sql, (guild,)).fetchone()[0])


def waiting_balance(db: Db, guild: int, user: int) -> tuple[int, Balance] | None:
    """A member's confirmed balance that is yet to be set, after the id of its import."""
    sql = f"""SELECT i.id, {_COLUMNS} FROM imports i CROSS JOIN import_balances b
              WHERE i.guild = ? AND i.confirmed = 1 AND b.import = i.id AND b."user" = ?"""
    row = db.execute(sql, (guild, user)).fetchone()
    return (row[0], Balance(*row[1:])) if row else None


def drop_balance(db: Db, import_id: int, user: int) -> None:
    db.execute('DELETE FROM import_balances WHERE import = ? AND "user" = ?', (import_id, user))


def take_balances(db: Db, import_id: int, most: int) -> list[Balance]:
    """Delete and return the next few, in order of id."""
    sql = f"""DELETE FROM import_balances WHERE import = :id AND "user" <= ({_last_of_first(most)})
              RETURNING {_COLUMNS}"""
    return sorted(Balance(*row) for row in db.execute(sql, {"id": import_id}).fetchall())


def take_balances_of_players_in_games(db: Db, row: Import) -> list[Balance]:
    """Delete and return those of members with an open hand, a seat in a lobby or a place in an open tournament."""
    sql = f"""
        WITH games AS (SELECT id, round FROM sessions WHERE guild = :guild AND ended = 0)
        DELETE FROM import_balances WHERE import = :id AND "user" IN (
            SELECT "user" FROM accounts WHERE id IN (
                SELECT account FROM games CROSS JOIN seats t WHERE t.round = games.round
                UNION SELECT account FROM games CROSS JOIN table_seats p
                WHERE p.session = games.id AND p.seed IS NOT NULL
                UNION SELECT account FROM games CROSS JOIN entrants e WHERE e.tournament = games.id))
        RETURNING {_COLUMNS}"""
    return sorted(Balance(*each) for each in db.execute(sql, {"id": row.id, "guild": row.guild}).fetchall())


def drop_user(db: Db, user: int) -> None:
    """Take someone out of every file, in every server."""
    db.execute('DELETE FROM import_balances WHERE import IN (SELECT id FROM imports) AND "user" = ?', (user,))


def purge(db: Db, now: float) -> float | None:
    """Delete some of what has expired, and return when there will be more to delete, which may be now."""
    db.execute("UPDATE imports SET expires = 0 WHERE confirmed = 0 AND expires <= ? AND expires != 0", (now,))
    db.execute(f"DELETE FROM imports WHERE expires <= ? AND NOT {_HAS_BALANCES}", (now,))
    if discarded := db.execute(f"SELECT id FROM imports WHERE {_DISCARDED} LIMIT 1").fetchone():
        sql = f'DELETE FROM import_balances WHERE import = :id AND "user" <= ({_last_of_first(_DELETED_AT_ONCE)})'
        db.execute(sql, {"id": discarded[0]})
        return now
    expires: float | None = db.execute("SELECT min(expires) FROM imports WHERE expires > ?", (now,)).fetchone()[0]
    return expires


def _last_of_first(count: int) -> str:
    """A query for the highest user among the first `count` of the import `:id`."""
    first = f'SELECT "user" FROM import_balances WHERE import = :id ORDER BY "user" LIMIT {count:d}'
    return f'SELECT max("user") FROM ({first}) part'
