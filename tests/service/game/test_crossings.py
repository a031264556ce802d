"""Where one feature meets another: plain transactions, with no Discord."""

import os
import sqlite3
from contextlib import closing
from itertools import count

import pytest

from bot.coach.review import LimitVerdict
from bot.core import Mode, StackedShoe
from bot.service import refusals
from bot.service.accounts import players
from bot.service.context import Caller, Tx
from bot.service.game import hints, solo, turns, withdrawal
from bot.service.game.contests import duels
from bot.service.management import admin, seasons
from bot.service.run import Run
from bot.service.stats import history
from bot.store import accounts, sessions
from bot.store.sqlite import schema

GUILD, ANN, BEN = 5, 1, 2
INTERACTIONS = count(10**18)


@pytest.fixture
def tx():
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        schema.migrate(db, schema.migrations())
        yield Tx(
            db=db,
            now=1.8e9,
            run=Run(b"key", 0),
            new_secret=lambda: os.urandom(32),
            hash_key=b"key",
            make_shoe=lambda _: StackedShoe("5S 9D 4H 7C 2S 2H 2D 3S 3H 3D 4S 4D KS KD KH"),
        )


def caller(user):
    return Caller(guild=GUILD, channel=7, user=user, name="Ann", interaction=next(INTERACTIONS), manages_guild=True)


def test_returning_undealt_stakes_leaves_a_duel_alone(tx):
    duel = duels.challenge(tx, caller(ANN), duels.Opponent(BEN, "Ben")).answer.view
    duels.accept(tx, caller(BEN), duel.id)
    withdrawal.return_undealt_stakes(tx, accounts.find(tx.db, GUILD, ANN))
    assert [each.id for each in sessions.duels_of(tx.db, ANN)] == [duel.id]


def test_a_limit_set_after_a_hint_is_for_that_hand_and_is_judged_as_a_limit(tx):
    hand = solo.start(tx, caller(ANN), solo.DealRequest("50", Mode.ENDLESS)).view.play.id
    hints.ask_hint(tx, caller(ANN), hand, 0)
    assert turns.set_limit(tx, caller(ANN), hand, 0, "15").view.offer.limit is None
    first, *rest = history.examine(history.one(tx, caller(ANN), hand)).verdicts
    assert first.limit == 15 and not any(isinstance(each, LimitVerdict) for each in rest)


def test_a_season_cannot_start_while_the_last_is_starting(tx):
    for user in range(1, seasons.ACCOUNTS_A_STEP + 2):
        players.caller_account(tx, caller(user))
    assert not admin.new_season(tx, caller(ANN), 1).complete
    with pytest.raises(refusals.SeasonStarting):
        admin.new_season(tx, caller(ANN), 2)
