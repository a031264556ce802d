"""What imports left in a database of format 2, on both engines."""

import json

from bot.service.context import Caller, Tx
from bot.service.game import solo
from bot.service.management import balance_import
from bot.service.run import Run
from bot.store import accounts, periods, scores

GUILD, MEMBER = 1001, 411_111_111_111_111_123


def fill_format_2(db):
    """An import has opened a ghost and a member, beside a player with a short id, and has one batch to go."""
    for account, (user, day) in enumerate(((1, 0), (MEMBER, 0), (42, 20_000)), 101):
        sql = """INSERT INTO accounts (id, guild, "user", name, secret, played_day) VALUES (?, ?, ?, 'x', ?, ?)"""
        db.execute(sql, (account, GUILD, user, b"s", day))
    db.execute("INSERT INTO admin_log VALUES (1, 0, ?, 7, 'Boss', 'import', NULL, 4, 0, '')", (GUILD,))
    db.execute("INSERT INTO imports VALUES (9, ?, 4, 0, 1, 0)", (GUILD,))
    db.execute("INSERT INTO import_batches VALUES (9, 1, ?)", (json.dumps([[2, 70, "Ben"], [MEMBER + 1, 35, "Zoë"]]),))


def test_a_half_done_import_finishes_and_its_members_leave_the_board_until_they_play(upgraded):
    def on_board():
        board = scores.Board(GUILD, periods.Span.ALL, 0, scores.Ranking.CHIPS)
        return {accounts.get(upgraded, each).user for each in scores.ranked(upgraded, board, 0, 10)}

    tx = Tx(db=upgraded, now=1_800_000_000.0, run=Run(b"", 0), new_secret=lambda: bytes(32), hash_key=b"")
    (row,) = balance_import.under_way(tx)
    balance_import.step(tx, row)
    last = accounts.find(upgraded, GUILD, MEMBER + 1)
    assert (last.name, last.chips_tenths, balance_import.is_done(tx, row.id)) == ("Zoë", 35, True)
    assert on_board() == {42}
    solo.start(tx, Caller(guild=GUILD, channel=1, user=2, name="Ben", interaction=5), solo.DealRequest(limit=16))
    assert on_board() == {42, 2}
