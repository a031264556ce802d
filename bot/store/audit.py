"""Whole-database queries for `audit`. They stream, and the database sorts on disk."""

from collections.abc import Iterator

from bot.store import Db, is_damage, is_sqlite

# SQLite may lack floor(), and its CAST rounds down where PostgreSQL's rounds to the nearest.
_NEAR_DAY = "CAST(r.finished / 86400 AS INTEGER)"
_DAY = f"({_NEAR_DAY} - CASE WHEN {_NEAR_DAY} > r.finished / 86400 THEN 1 ELSE 0 END)"
_ANY_SUM = "sum(net) != 0 OR sum(wins) != 0 OR sum(losses) != 0 OR sum(ties) != 0"
# For each sentence, a query that gives its values for every row that is wrong.
_CHECKS = {
    "Account {}: holds {:.1f} with {:.1f} staked, but the ledger gives {:.1f} with {:.1f} staked.": """
        SELECT id, sum(chips) / 10.0, sum(staked) / 10.0, sum(moved) / 10.0, sum(riding) / 10.0
        FROM (SELECT id, chips, staked, 0 AS moved, 0 AS riding FROM accounts
              UNION ALL SELECT account, 0, 0, chips, staked FROM ledger) amounts
        GROUP BY id
        HAVING sum(chips) != sum(moved) OR sum(staked) != sum(riding) OR sum(chips) < 0 OR sum(staked) < 0""",
    "Ledger row {}: a {} that creates or destroys chips.": """
        SELECT id, kind FROM ledger
        WHERE CASE WHEN kind = 'stake' THEN chips + staked != 0
              ELSE kind NOT IN ('payout', 'prize') AND staked != 0 END""",
    "Ledger row {}: pays a seat that did not settle.": """
        SELECT id FROM ledger l WHERE kind = 'payout'
        AND NOT EXISTS (SELECT 1 FROM seats t WHERE t.round = l.round AND t.account = l.account AND net IS NOT NULL)""",
    "Round {}: has no seats, or is open with no clock.": """
        SELECT id FROM rounds r WHERE id NOT IN (SELECT round FROM set_aside) AND (
            NOT EXISTS (SELECT 1 FROM seats WHERE round = r.id)
            OR finished IS NULL AND NOT EXISTS (SELECT 1 FROM sessions WHERE round = r.id AND ended = 0)
            AND r.id NOT IN (SELECT round FROM entrants WHERE done = 0 AND round IS NOT NULL))""",
    "Account {}: its prizes in the ledger are not those of its tournaments.": """
        SELECT account FROM (
            SELECT account, chips, staked, 1 AS times FROM ledger WHERE kind = 'prize'
            UNION ALL
            SELECT e.account, -e.prize, 10 * t.buy_in, -1 FROM entrants e JOIN tournaments t ON t.id = e.tournament
            WHERE e.prize IS NOT NULL AND (e.place IS NOT NULL OR e.disqualified = 1) AND t.buy_in > 0) prizes
        GROUP BY account HAVING sum(chips) != 0 OR sum(staked) != 0 OR sum(times) != 0""",
    "Tournament {}: is open with no clock.": """
        SELECT id FROM tournaments t
        WHERE ended IS NULL AND NOT EXISTS (SELECT 1 FROM sessions s WHERE s.id = t.id AND s.ended = 0)
        AND NOT EXISTS (SELECT 1 FROM cups c WHERE c.id = t.id AND c.closed = 0)""",
    "Account {}: its score (span {}) is not the sum of its rounds.": f"""
        SELECT account, span FROM (
            SELECT account, span, -net AS net, -wins AS wins, -losses AS losses, -ties AS ties FROM scores
            UNION ALL
            SELECT t.account, spans.column1, t.net, t.wins, t.losses, t.ties
            FROM seats t CROSS JOIN accounts a CROSS JOIN rounds r CROSS JOIN (VALUES (0), (1), (2)) spans
            LEFT JOIN scores s ON s.account = t.account AND s.span = spans.column1
            WHERE a.id = t.account AND r.id = t.round AND t.net IS NOT NULL AND t.round > a.since_round
            AND t.tournament IS NULL AND (spans.column1 = 0 OR t.misdated = 0)
            AND coalesce(s.period = CASE s.span WHEN 0 THEN 0 WHEN 1 THEN ({_DAY} + 3) / 7 ELSE {_DAY} END, TRUE)
        ) results
        GROUP BY account, span HAVING {_ANY_SUM}""",
    "Server {}: the dealer's total is not the sum of the scores.": f"""
        SELECT guild FROM (
            SELECT guild, span, period, net, wins, losses, ties FROM totals
            UNION ALL SELECT guild, span, period, -net, -wins, -losses, -ties FROM scores) results
        GROUP BY guild, span, period HAVING {_ANY_SUM}""",
}


def damage(db: Db) -> Iterator[str]:
    """What SQLite itself finds wrong with its file. PostgreSQL has pg_amcheck for that."""
    if not is_sqlite(db):
        return
    yield from _sentences(db, "File: {}", "SELECT quick_check FROM pragma_quick_check WHERE quick_check != 'ok'")
    yield from _sentences(db, "File: a row of {0} refers to a missing row of {2}.", "PRAGMA foreign_key_check")


def disagreements(db: Db) -> Iterator[str]:
    for sentence, sql in _CHECKS.items():
        yield from _sentences(db, sentence, sql)


def _sentences(db: Db, sentence: str, sql: str) -> Iterator[str]:
    try:
        for row in db.execute(sql):
            yield " ".join(sentence.format(*row).split())
    except Exception as error:
        if not is_damage(error):
            raise
        yield f"File: a check could not finish ({error})."


def settlement(db: Db, round_id: int, position: int) -> tuple[int | None, ...]:
    """A seat's stored net, wins, losses and ties, then its payout's chips and stake."""
    sql = """SELECT t.net, t.wins, t.losses, t.ties, l.chips, l.staked FROM seats t
             LEFT JOIN ledger l ON l.round = t.round AND l.account = t.account AND l.kind = 'payout'
             WHERE t.round = ? AND t.position = ?"""
    return tuple(db.execute(sql, (round_id, position)).fetchone() or ())


def in_use_round_ids(db: Db) -> list[int]:
    """The rounds that a clock or the grader will read."""
    sql = "SELECT round FROM sessions WHERE round IS NOT NULL UNION SELECT round FROM ungraded"
    return [round_id for (round_id,) in db.execute(sql)]
