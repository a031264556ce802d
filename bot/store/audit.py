"""Whole-database queries for `audit` and `export`. They stream, and SQLite sorts on disk."""

from collections.abc import Iterator

from bot.store import Db, accounts
from bot.store.accounts import Account

# Each query selects one sentence for every row that is wrong.
_CHECKS = (
    """SELECT printf('Account %d: holds %.1f with %.1f staked, but the ledger gives %.1f with %.1f staked.',
                     id, sum(chips) / 10.0, sum(staked) / 10.0, sum(moved) / 10.0, sum(riding) / 10.0)
       FROM (SELECT id, chips, staked, 0 AS moved, 0 AS riding FROM accounts
             UNION ALL SELECT account, 0, 0, chips, staked FROM ledger)
       GROUP BY id HAVING sum(chips) != sum(moved) OR sum(staked) != sum(riding) OR min(sum(chips), sum(staked)) < 0""",
    """SELECT printf('Ledger row %d: a %s that creates or destroys chips.', id, kind) FROM ledger
       WHERE iif(kind = 'stake', chips + staked != 0, kind != 'payout' AND staked != 0)""",
    """SELECT printf('Ledger row %d: pays a seat that did not settle.', id) FROM ledger l WHERE kind = 'payout'
       AND NOT EXISTS (SELECT 1 FROM seats t WHERE t.round = l.round AND t.account = l.account AND net IS NOT NULL)""",
    """SELECT printf('Round %d: has no seats, or is open with no clock.', id) FROM rounds r
       WHERE NOT EXISTS (SELECT 1 FROM seats WHERE round = r.id)
          OR finished IS NULL AND NOT EXISTS (SELECT 1 FROM sessions WHERE round = r.id)""",
    """SELECT printf('Account %d: its score (span %d) is not the sum of its rounds.', account, span) FROM (
           SELECT account, span, -net AS net, -wins AS wins, -losses AS losses, -ties AS ties FROM scores
           UNION ALL
           SELECT t.account, spans.column1, t.net, t.wins, t.losses, t.ties
           FROM seats t CROSS JOIN accounts a ON a.id = t.account CROSS JOIN rounds r ON r.id = t.round
           CROSS JOIN (VALUES (0), (1), (2)) spans
           LEFT JOIN scores s ON s.account = t.account AND s.span = spans.column1
           WHERE t.net IS NOT NULL AND t.round > a.since_round AND coalesce(s.period = CASE s.span
               WHEN 0 THEN 0 WHEN 1 THEN (CAST(r.finished / 86400 AS INTEGER) + 3) / 7
               ELSE CAST(r.finished / 86400 AS INTEGER) END, TRUE))
       GROUP BY account, span HAVING sum(net) OR sum(wins) OR sum(losses) OR sum(ties)""",
    """SELECT printf('Server %d: the dealer''s total is not the sum of the scores.', guild) FROM (
           SELECT guild, span, period, net, wins, losses, ties FROM totals
           UNION ALL SELECT guild, span, period, -net, -wins, -losses, -ties FROM scores)
       GROUP BY guild, span, period HAVING sum(net) OR sum(wins) OR sum(losses) OR sum(ties)""",
)


def damage(db: Db) -> Iterator[str]:
    for (report,) in db.execute("PRAGMA quick_check"):
        if report != "ok":
            yield f"File: {report}"
    for table, _, parent, _ in db.execute("PRAGMA foreign_key_check"):
        yield f"File: a row of {table} refers to a missing row of {parent}."


def disagreements(db: Db) -> Iterator[str]:
    for sql in _CHECKS:
        for (sentence,) in db.execute(sql):
            yield sentence


def settlement(db: Db, round_id: int, position: int) -> tuple[int | None, ...]:
    """A seat's stored net, wins, losses and ties, then its payout's chips and stake."""
    sql = """SELECT t.net, t.wins, t.losses, t.ties, l.chips, l.staked FROM seats t
             LEFT JOIN ledger l ON l.round = t.round AND l.account = t.account AND l.kind = 'payout'
             WHERE t.round = ? AND t.position = ?"""
    return tuple(db.execute(sql, (round_id, position)).fetchone() or ())


def lobby_stakes(db: Db) -> dict[int, int]:
    return dict(db.execute("SELECT account, 10 * sum(bet) FROM places WHERE seed IS NOT NULL GROUP BY account"))


def stakes(db: Db) -> dict[int, int]:
    return dict(db.execute("SELECT id, staked FROM accounts WHERE staked"))


def players(db: Db) -> Iterator[Account]:
    sql = f"SELECT {accounts.COLUMNS} FROM accounts a {accounts.SCORE_JOIN} WHERE a.user IS NOT NULL ORDER BY a.id"
    return (Account(*row) for row in db.execute(sql))
