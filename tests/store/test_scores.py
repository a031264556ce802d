"""A board's cost must not grow with the server, or with other servers."""

import sqlite3
from contextlib import closing

import pytest

from bot.store import grades, periods, scores
from bot.store.sqlite import schema

GUILD = 5


def filled(players):
    """The server that is asked about lies between two others in every index."""
    db = sqlite3.connect(":memory:", isolation_level=None)
    schema.migrate(db, schema.migrations())
    db.execute(f"""
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {3 * players})
        INSERT INTO accounts (id, guild, user, name, salt, chips)
        SELECT i, {GUILD} - 1 + i % 3, i, '', x'', i FROM n""")
    db.execute("""
        INSERT INTO scores (account, span, guild, period, net, wins, losses, ties, margin,
                            ranked_wins, decisions, accuracy)
        SELECT id, 0, guild, 0, id, id, 0, 0, id, id, 50, id / 1e6 FROM accounts""")
    return db


def steps(db, ranking):
    """How many instructions SQLite runs for the first page, the count of pages, and two places."""
    counted, board = [], scores.Board(GUILD, periods.Span.ALL, 0, ranking)
    db.set_progress_handler(lambda: counted.append(1), 10)
    first = scores.ranked(db, board, 0, 10)[0]
    found = scores.ranked_count(db, board), scores.place(db, board, first), scores.place(db, board, 1)
    assert found == (scores.MOST_RANKED, 1, None)
    return len(counted)


@pytest.fixture(scope="module")
def small_and_large():
    with closing(filled(1_100)) as small, closing(filled(4_400)) as large:
        yield small, large


@pytest.mark.parametrize("ranking", list(scores.Ranking))
def test_a_board_takes_no_more_work_with_four_times_the_players(small_and_large, ranking):
    small, large = (steps(db, ranking) for db in small_and_large)
    assert large <= small * 1.05


def test_a_long_record_with_a_few_misses_leads_a_short_perfect_one():
    with closing(filled(2)) as db:
        db.execute("UPDATE scores SET decisions = 0")
        for account, correct, decisions in ((1, 62, 62), (4, 255, 259)):
            grades.add_decisions(db, account, 0, decisions=decisions, correct=correct, hinted=0)
        assert scores.ranked(db, scores.Board(GUILD, periods.Span.ALL, 0, scores.Ranking.ACCURACY), 0, 10) == [4, 1]
