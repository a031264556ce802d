"""Format 2 kept a week's podium only once somebody played in a later week. The upgrade keeps any that waited."""

import time

from bot.store import podiums
from bot.store.periods import Span, week_began

THIS_WEEK = Span.WEEK.period(time.time())


def fill_format_2(db):
    """Server 1 last played two weeks ago, and server 2 is playing now."""
    for account, (guild, net) in enumerate(((1, 50), (1, 70), (1, 50), (1, 10), (2, 90)), 1):
        sql = """INSERT INTO accounts (id, guild, "user", name, secret) VALUES (?, ?, ?, 'x', ?)"""
        db.execute(sql, (account, guild, account, b"s"))
        sql = """INSERT INTO scores (account, span, guild, period, net, wins, losses, ties, margin)
                 VALUES (?, 1, ?, ?, ?, 0, 0, 0, 0)"""
        db.execute(sql, (account, guild, THIS_WEEK - 2 * (guild == 1), net))


def test_a_finished_week_keeps_its_podium_and_the_present_one_is_left_to_the_cup(upgraded):
    (kept,) = podiums.latest(upgraded, 1, 0, 9)
    assert (kept.contest, kept.at) == ("week", week_began(THIS_WEEK - 1)) and podiums.latest(upgraded, 2, 0, 9) == []
    assert [(each.place, each.account, each.figure_tenths) for each in kept.placed] == [
        (1, 2, 70),
        (2, 1, 50),
        (2, 3, 50),
    ]
