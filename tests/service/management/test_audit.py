import sqlite3
from contextlib import closing

import pytest

from tests.harness.support import exported


@pytest.mark.parametrize(
    ("sql", "words"),
    [
        ("UPDATE accounts SET chips = chips + 1 WHERE id = 1", "the ledger gives"),
        ("UPDATE places SET bet = bet + 1", "riding on open rounds"),
        ("UPDATE seats SET net = net + 1 WHERE round = 1", "was not settled"),
        ("UPDATE seats SET bet = bet + 1", "was not settled"),
        ("UPDATE rounds SET cards = cards || ' ' || cards WHERE id = 1", "do not end where"),
        ("UPDATE rounds SET cards = '' WHERE id = 1", "does not replay"),
        ("UPDATE rounds SET decisions = 'junk' WHERE id = 1", "cannot be read"),
        ("UPDATE scores SET ties = ties + 1 WHERE span = 2", "(span 2) is not the sum"),
        ("DELETE FROM scores", "(span 0) is not the sum"),
        ("UPDATE totals SET net = net + 1", "dealer's total"),
        ("DELETE FROM sessions", "open with no clock"),
        ("DELETE FROM seats WHERE round = 1", "pays a seat that did not settle"),
        ("INSERT INTO ledger VALUES (NULL, 0, 1, 'stake', 5, 0, NULL)", "creates or destroys"),
    ],
)
def test_the_audit_finds_tampering(first_format, cli, sql, words):
    assert cli("audit").status == 0
    with closing(sqlite3.connect(first_format)) as db:
        db.executescript(sql)
    ran = cli("audit")
    assert ran.status == 1 and words in ran.out


def test_export_replays_to_itself_and_verifies(first_format, cli):
    out = cli("export").out
    assert cli("replay", stdin=out).out == out
    assert cli("verify", stdin=out)[:2] == (
        0,
        f"{len(exported(first_format, 'round'))} proved, 0 with no proof, 0 failed.\n",
    )
    tampered = cli("verify", stdin=out.replace('"commitment": "', '"commitment": "0', 1))
    assert tampered.status == 1 and tampered.out.startswith("Round 1 (line 1) fails")
