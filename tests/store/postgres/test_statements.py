from contextlib import closing

import pytest

from bot.store.periods import Span
from bot.store.postgres import connection, streaming
from bot.store.postgres.connection import Connection
from bot.store.postgres.statements import translate
from bot.store.scores import Ranking


@pytest.fixture
def db(postgres):
    with closing(Connection(postgres)) as opened:
        yield opened


def test_placeholders_are_numbered_and_nothing_else_is():
    assert translate("""SELECT ?, 'it''s :a ?', "b?", ?::text -- :c?""") == (
        b"""SELECT $1, 'it''s :a ?', "b?", $2::text -- :c?""",
        (0, 1),
    )
    assert translate("SELECT :b % 2, :a, :b") == (b"SELECT $1 % 2, $2, $1", ("b", "a"))


@pytest.mark.parametrize(
    ("given", "back"),
    [
        *((each, each) for each in (2**63 - 1, 0.1 + 0.2, 1e300, b"", b"\0\\\xff", "", "é'♠$1", None)),
        (True, 1),
        (Span.WEEK, 1),
        (Ranking.WINS, "wins"),
        ("a\0b", "a\ufffdb"),
        ("a\ud800b", "a?b"),
    ],
    ids=ascii,
)
def test_values_come_back_with_sqlites_types(db, given, back):
    (value,) = db.execute("SELECT ?", (given,)).fetchone()
    assert (value, type(value)) == (back, type(back))


def test_sums_are_plain_numbers_and_a_statement_takes_either_kind_of_number(db):
    row = db.execute("SELECT sum(n), sum(n) / 10.0, 1 = 1 FROM (VALUES (?), (?)) each (n)", (2**62, 2**62)).fetchone()
    assert row[0] == 2**63 and list(map(type, row)) == [int, float, int]
    assert [db.execute("SELECT :now + 1", {"now": now}).fetchone() for now in (1, 1.5)] == [(2,), (2.5,)]


def test_a_streamed_query_is_not_read_ahead_and_others_run_between_its_rows(db, monkeypatch):
    monkeypatch.setattr(connection, "ROWS_A_FETCH", 3)
    db.run("BEGIN")
    stream = streaming.Streaming(db)
    rows = iter(stream.execute("SELECT 6 / (6 - n) FROM generate_series(0, ?) n", (6,)))
    assert [(next(rows), stream.execute("SELECT 'x'").fetchone()) for _ in range(6)][-1] == ((6,), ("x",))
    with pytest.raises(Exception, match="division by zero"):
        next(rows)


def test_an_error_never_quotes_a_row(db):
    with pytest.raises(Exception, match="check constraint") as failed:
        db.execute("INSERT INTO accounts (guild, \"user\", name, salt, chips) VALUES (1, 1, 'Ann', ?, -1)", (b"abc",))
    assert "Ann" not in str(failed.value) and b"abc".hex() not in str(failed.value)


def test_a_rollback_keeps_the_prepared_statements(db):
    for _ in range(10):
        db.run("BEGIN")
        db.execute("SELECT ? + 1", (1,))
        db.roll_back()
    assert db.run("SELECT statement FROM pg_prepared_statements").fetchall() == [("SELECT $1 + 1",)]
