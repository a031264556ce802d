"""The practice table."""

import re

import pytest

from bot.coach.counting import hi_lo
from bot.core import Card
from bot.service.runtime.lookahead import Lookahead
from tests.harness.club import Person
from tests.harness.support import stored

STAY_WINS = "10S 10D 10H 9C"


async def deal(club, table, cards, *labels):
    club.stack(cards)
    for label in ("Deal", *labels):
        pressed = await club.ann.press(table, label)
    return pressed


async def pick(club, seen, key, value):
    await club.ann.actor.select(seen.message, [value], custom_id=f"bj:practice-pick:{key}")


@pytest.mark.both_engines
async def test_a_mistake_is_said_at_once_and_drilled_and_nothing_else_is_kept(club):
    table = await club.ann.run("practice")
    before = club.ann.account
    assert table.private and "Deal 10" in table.buttons
    pressed = await deal(club, table, "6S 6D 5H 10C 5S", "Stay")
    assert "Mistake: Double, not Stay\n> 11 against 6." in table.text and not pressed.result.followups
    assert "Stack 990" in table.text and "Right: 0 of 1" in table.text
    await deal(club, table, STAY_WINS)
    await club.restart()
    table = await club.ann.run("practice", preset="common")
    assert "begin with the next" in table.note
    await club.ann.press(table, "Stay")
    assert "✗" not in table.text and "Stack 1,000" in table.text
    await club.ann.press(table, "More")
    assert "Right: 1 of 2" in table.text and "Deal 25" in table.buttons

    assert club.ann.account == before and stored(club.database, "SELECT 1 FROM rounds") == []
    assert re.search(r"`6. \?\?`\n.*\*\*11\*\*", (await club.ann.run("train")).text)
    await club.ann.confirm("forget")
    assert stored(club.database, "SELECT 1 FROM practice_tables") == []
    assert (await club.ann.press(table, "Deal")).refuses("no longer works")


async def test_a_verdict_that_is_not_ready_follows_the_move(club, monkeypatch):
    monkeypatch.setattr(Lookahead, "known", lambda *_: None)
    table = await club.ann.run("practice")
    (late,) = (await deal(club, table, "6S 6D 5H 10C 5S", "Stay")).result.followups
    assert "✗" not in table.text and late.ephemeral and "not Stay" in late.embeds[0].title
    assert stored(club.database, "SELECT cell FROM habits") == [("hard:11:6",)]


async def test_own_rules_are_dealt_remembered_everywhere_and_offered_to_the_chart_and_drills(club):
    table = await club.ann.run("practice", preset="downtown")
    await club.ann.press(table, "Rules")
    await pick(club, table, "depth", "0")
    await club.ann.press(table, "The dealer")
    await pick(club, table, "blackjack_pays", "6:5")
    for _ in range(2):
        await club.ann.press(table, "Back")
    await deal(club, table, "AS 9D KH 9C")
    assert "Stack 1,012" in table.text and "Shoe" not in table.text and "shuffled" not in table.text

    elsewhere = club.env.create_guild()
    ann = Person(club, elsewhere.add_member(club.ann.actor.user), "Ann")
    assert "2 decks" in (await ann.run("practice", channel=elsewhere.create_text_channel("casino"))).text
    assert "6:5" in (await club.ann.run("train", topic="hard", preset="practice")).text
    assert "1.75%" in (await club.ann.run("chart", preset="practice")).text
    assert "Vegas Strip" in (await club.ben.run("practice")).text


async def test_the_shoe_lasts_to_its_depth_whatever_the_bet_and_the_count_is_asked(club):
    table, seen, asked = await club.ann.run("practice", preset="single"), [], 0
    hands = [
        "2S 2D 3H 2C 3S 10S",
        "4S 4D 5H 4C 9S",
        "6S 6D 5S 6C 7S",
        "7H 7D 8S 7C 3D",
        "8H 8D 9H 9C",
        "JS JD JH JC",
        "QS QD QH QC",
    ]
    for cards in hands:
        if "Bet…" in table.buttons:
            await club.ann.fill(table, "Bet…", bet="200" if len(seen) == 6 else "10")
        await deal(club, table, cards)
        assert ("was shuffled" in table.text) == (cards == hands[0])
        await club.ann.press(table, "Stay")
        seen += cards.split()
        assert f"{52 - len(seen)} cards" in table.text
        if "running count?" in table.text:
            running, asked = sum(hi_lo(Card.parse(each)) for each in seen), asked + 1
            await club.ann.press(table, f"{running:+}" if running else "0")
            assert "is right" in table.text
    assert asked == 1 and "before the next deal" not in table.text
    await club.ann.press(table, "Rules")
    await pick(club, table, "depth", "50")
    await club.ann.press(table, "Back")
    assert "before the next deal" in table.text
    await deal(club, table, STAY_WINS)
    assert "ran low" in table.text


async def test_moves_are_judged_by_the_count_and_its_indexes_are_a_tap_away(club):
    table = await club.ann.run("practice")
    await deal(club, table, "2S 2D 3H 3C 4S 5S 4H 5H 6H", "Hit", "Hit", "Stay")  # The running count is now +9.
    await deal(club, table, "2S 2D 3H 3C 4S 5S 4H 5H 6H", "Hit", "Hit", "Stay")
    await deal(club, table, "9S 3D 3H 10C 9C", "Stay")
    assert "✓ Right by the count" in table.text
    await deal(club, table, "9S 3D 3H 10C 8S 9C", "Hit")
    assert "Mistake: Stay, not Hit" in table.text and "Index: Stay from a true count of +" in table.text
    await club.ann.press(table, "Stay")
    indexes = await club.ann.press(table, "Indexes")
    assert indexes.private and indexes.message.id != table.message.id and "Deal 10" in table.buttons


async def test_the_stack_is_refilled_and_old_buttons_breaks_and_bars_hold(club):
    old, table = await club.ann.run("practice"), await club.ann.run("practice")
    assert "moved on" in (await club.ann.press(old, "Deal")).note
    assert (await club.ann.fill(table, "Bet…", bet="5000")).refuses("You have 1,000")
    await club.ann.fill(table, "Bet…", bet="all")
    await deal(club, table, "10S 10D 8H 10C")
    hint = await club.ann.press(table, "Hint")
    assert "Stay" in hint.text and "Average result" in (await club.ann.press(hint, "Why?")).text
    await club.ann.press(table, "Stay")
    assert "Stack 0" in table.text and "Right:" not in table.text
    await club.ann.press(table, "Refill")
    assert "Stack 1,000" in table.text and club.ann.funds == (1_000, 0)

    await deal(club, table, STAY_WINS)
    await club.ann.confirm("break", length="day")
    assert (await club.ann.press(table, "Stay")).refuses("on a break")
    assert (await club.ann.run("practice")).refuses("on a break")
    await club.boss.run("blackjack-admin bar", player=club.ben, reason="why")
    assert (await club.ben.run("practice")).refuses("barred")
