import pytest

from bot.store import scores
from bot.store.sqlite import files


@pytest.mark.parametrize("ranking", list(scores.Ranking))
def test_a_ranking_is_read_in_order_from_an_index(first_format, ranking):
    with files.snapshot(first_format) as db:
        statements = []
        db.set_trace_callback(statements.append)
        scores.ranked(db, scores.Board(1001, scores.Span.ALL, 0, ranking), 0, 10)
        plan = " ".join(row[3] for row in db.execute(f"EXPLAIN QUERY PLAN {statements[-1]}"))
    assert "INDEX" in plan and "TEMP B-TREE" not in plan
