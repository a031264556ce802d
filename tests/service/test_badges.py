"""Each badge's condition, on rounds that are played straight through the engine."""

import sqlite3
from contextlib import closing

import pytest

from bot.core import Card, Mode, Move, StackedShoe, deal, step
from bot.present.badge_words import badge_words
from bot.present.language import ENGLISH
from bot.service.badges import awards
from bot.service.badges.catalogue import BY_NAME
from bot.service.badges.occasions import DrillAnswer, FinishedChallenge, Medal
from bot.service.context import Caller, Tx
from bot.service.refusals import OutdatedButton
from bot.service.run import Run
from bot.service.stats import player_stats
from bot.service.table_style import Felt
from bot.store import accounts, badges
from bot.store.podiums import Contest
from bot.store.sqlite import schema


@pytest.fixture
def tx():
    """From format 2, in which Old won a tournament and a week. A loser and a forgotten player also led one."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        schema.migrate(db, schema.migrations()[:2])
        for account, user in ((1, 11), (2, 22), (3, None)):
            db.execute(
                "INSERT INTO accounts (id, guild, user, name, secret) VALUES (?, 1, ?, '', x'')", (account, user)
            )
        for account in (2, 3):
            db.execute("INSERT INTO podiums VALUES (1, 'tournament', :id, 0, 5, 1, :id, 900, 0)", {"id": account})
        db.execute("INSERT INTO podiums VALUES (1, 'week', 1, 0, 5, 1, 2, 900, 0), (1, 'week', 2, 0, 5, 1, 1, -10, 0)")
        schema.migrate(db, schema.migrations())
        yield Tx(db=db, now=1.0, run=Run(b"", 0), new_secret=bytes, hash_key=b"")


@pytest.mark.parametrize(
    ("cards", "moves", "earned"),
    [
        ("10S 9C KH 9D", "stay", ""),
        ("AS KC KH AD", "", "natural"),
        ("7S KC 7H QD 7D", "hit", "photo-finish sevens"),
        ("2S KC 3H 9D 4D 5D 7D", "hit hit hit", "high-five"),
        ("6S KC 5H 9D 9S", "double", "double-down"),
        ("6S KC 5H 9D 2S", "double", ""),
        ("10S 6C 3H 10D 10H", "stay", "nerves"),
        ("10S 7C 3H 9D 10H", "stay", ""),
        ("AS 9C AH 9D KS KH", "split", "clean-sweep"),
        ("AS 9C AH 9D KS 2H", "split", ""),
        ("10S 9C KH 9D", "endless stay", "endless"),
        ("10 9 11 9", "simple", "simple"),
    ],
)
def test_what_the_cards_earn_with_no_bet(tx, cards, moves, earned):
    words = moves.split()
    mode = Mode(words.pop(0)) if words and words[0] in list(Mode) else Mode.CASINO
    state, made = deal([0], StackedShoe([Card.parse(each) for each in cards.split()]), mode), list(map(Move, words))
    for move in made:
        state, _ = step(state, move)
    assert awards.award_for_round(tx, 1, state, 0, accounts.get(tx.db, 1), made) == tuple(earned.split())
    assert not tx.effects.grade_first


def test_what_other_occasions_earn(tx):
    for occasion, earned in (
        (DrillAnswer(False, 14, False), ""),
        (DrillAnswer(True, 5, False), "counter"),
        (DrillAnswer(False, 15, True), "graduate quick-study"),
        (FinishedChallenge(1), "challenger"),
        (FinishedChallenge(0), "perfect-ten"),
        (Medal(Contest.SEASON, 1), "podium"),
        (Medal(Contest.TOURNAMENT, 1), "champion"),
    ):
        assert awards.award(tx, 1, occasion) == tuple(earned.split())
        assert awards.award(tx, 3, occasion) == ()


def test_trophies_from_before_the_upgrade_count_and_unlock_a_felt(tx):
    old = Caller(guild=1, channel=1, user=22, name="Old", interaction=1)
    profile = player_stats.choose_style(tx, old, Felt.WINE)
    assert (profile.badges, profile.cups, profile.podiums) == (("podium", "champion", "cup"), 1, 2)
    assert badges.held(tx.db, 1) == badges.held(tx.db, 3) == []
    with pytest.raises(OutdatedButton):
        player_stats.choose_style(tx, old, Felt.OCEAN)


def test_every_badge_has_its_words_in_the_same_order():
    assert list(badge_words(ENGLISH)) == list(BY_NAME)
