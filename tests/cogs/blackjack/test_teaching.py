"""The chart, drills, habits and luck."""

import re

import pytest

from bot.coach.chart import chart
from bot.coach.counting import hi_lo
from bot.coach.indexes import indexes
from bot.coach.odds import Position
from bot.core import Card, Mode, Move, Rules
from bot.core.house_rules import PRESETS
from bot.store.rounds import RoundRow
from tests.harness.support import stored

LOSS = "10S 10C 6H 9D"


def asked(drill, rules=Rules()):  # noqa: B008 - It is frozen.
    up, hand = re.search(r"\*\*Dealer\*\* `(\S+) \?\?`\n\*\*You\*\* `(.+?)`", drill.text).groups()
    return Position(Mode.CASINO, rules, tuple(map(Card.parse, hand.split())), Card.parse(up))


def right_label(drill, rules=Rules()):  # noqa: B008
    return chart(rules).move(asked(drill, rules), [Move(label.lower()) for label in drill.buttons]).capitalize()


def where(drill):
    return asked(drill).total, asked(drill).up.points


async def test_the_chart_is_a_private_picture_with_a_text_form(club):
    shown = await club.ann.run("chart")
    assert shown.private and shown.message.embeds[0].image.url and "0.33%" in shown.text
    await club.ann.press(shown, "Show as text")
    assert "```" in shown.text and not shown.message.embeds[0].image.url
    european = await club.ann.run("chart", preset="european")
    assert "European" in european.text and "0.61%" in european.text


async def test_indexes_come_in_a_message_of_their_own_and_a_hand_can_be_looked_up(club):
    found = await club.ann.run("chart", hand="A7", up="9")
    assert found.private and found.text.startswith("Best move: Hit\n*Soft 18 against 9*")
    assert (await club.ann.run("chart", hand="A7")).refuses("`hand:A7 up:9`")
    await club.ann.press(found, "Whole chart")
    indexes(Rules())  # On a busy machine, simcord would not wait for the first calculation.
    shown = await club.ann.press(found, "Indexes")
    assert shown.private and shown.message.embeds[0].image.url and "Basic strategy" in found.text
    await club.ann.press(shown, "Show as text")
    assert all(each in shown.text for each in ("Dealer A `≥ +3`", "12 vs 2 `≥ +3`", "13 vs 2 `< -1`"))


async def test_presets_and_new_rules_reach_the_panel_and_the_deal(club):
    for label, edge in (
        ("Atlantic City", "0.35%"),
        ("Downtown", "0.38%"),
        ("Single deck", "1.55%"),
        ("European", "0.61%"),
    ):
        assert f"house edge: {edge}**" in (await club.configure(label)).text
    hand = await club.ann.deal("6S KD 5H AC 10S")
    assert hand.buttons == ["Hit", "Stay", "Double", "Hint"]
    await club.ann.press(hand, "Double")
    assert "Dealer blackjack" in hand.text and club.ann.funds == (980, 0)
    assert club.exported()[0]["rules"] == Rules().to_json() | {"surrender": False, "double_on": "9-11", "peek": False}

    await club.configure("Resplit aces: off")
    assert (await club.ann.deal("AS 6D AH 10C AD", "Split")).buttons == ["Stay", "Hint", "Split"]


async def test_hints_and_reviews_teach_the_rule(club):
    hand = await club.ann.deal("10S 5D 4H 10C 2S 10D")
    assert "Stay on 13 to 16 against 2 to 6." in (await club.ann.press(hand, "Hint")).text
    await club.ann.press(hand, "Hit")
    await club.ann.press(hand, "Stay")
    assert (await club.ann.press(hand, "Review")).text.count("Stay on 13 to 16") == 1


async def test_the_charts_move_is_a_fine_point_and_never_wrong(club):
    hand = await club.ann.deal(
        "10S KD 2H 9C 4S 10D", "Hit", "Hit"
    )  # Three cards make 16, where staying is a shade better.
    review = (await club.ann.press(hand, "Review")).text
    assert "✗" not in review and "A fine point: the chart says Hit" in review
    assert "100.0% accuracy over 2" in (await club.ann.run("stats")).text


async def test_stats_name_the_three_costliest_habits_and_how_rare_the_luck_is(club):
    for cards in ("6S 6D 5H 10C 5S", "6S 6D 5H 10C 5S", "8S 6D 8H 10C 5S", LOSS, "10S 7D 2H 10C"):
        await club.ann.deal(cards, "Stay", bet="0")
    lines = (await club.ann.press(await club.ann.run("stats"), "Details")).text.splitlines()
    assert [line.split(":")[0] for line in lines[-3:]] == [
        "- 11 against 6",
        "- 8s against 6",
        "- 12 against 7",
    ]
    assert lines[-3].endswith("2 slips") and re.search(r"1 player in \d+ runs this badly", "\n".join(lines))


async def test_weak_spots_come_costliest_first_and_repeat_until_learned(club):
    for cards in ("10S 7D 2H 10C", "6S 6D 5H 10C 5S"):
        await club.ann.deal(cards, "Stay")
    before = club.ann.account
    drill = await club.ann.run("train")
    assert drill.private and where(drill) == (11, 6) and drill.message.embeds[0].image.url
    await club.ann.press(drill, "Stay")
    assert "✗ Double, not Stay" in drill.text and "11 against 6" in drill.text and where(drill) == (12, 7)

    await club.restart()
    seen = []
    for _ in range(4):
        seen.append(where(drill))
        await club.ann.press(drill, right_label(drill))
    assert seen == [(12, 7), (11, 6), (12, 7), (11, 6)]
    assert "Right: 4 of 5 · Streak: 4" in drill.text and "Every weak spot is learned" in drill.text
    details = (await club.ann.press(await club.ann.run("stats"), "Details")).text
    assert "Every weak spot is learned" in details and "against" not in details and club.ann.account == before
    again = (await club.ann.run("train")).text
    assert "learned every weak spot" in again and "Right: 4 of 5" in again
    assert "Right:" not in (await club.ann.run("train", topic="soft")).text

    await club.ann.confirm("forget")
    assert stored(club.database, "SELECT 1 FROM habits UNION SELECT 1 FROM drills") == []
    assert (await club.ann.press(drill, "Hit")).refuses("no longer works")


@pytest.mark.parametrize(
    ("topic", "soft", "pair"), [("hard", False, False), ("soft", True, False), ("pairs", None, True)]
)
async def test_a_topic_keeps_to_its_hands_and_the_chart_is_always_right(club, topic, soft, pair):
    rules = PRESETS["european"]
    drill = await club.ann.run("train", topic=topic, preset="european")
    for _ in range(8):
        first, second = (card.points for card in asked(drill).cards)
        assert (first == second) == pair and soft in (None, 1 in (first, second)) and "Surrender" not in drill.buttons
        await club.ann.press(drill, right_label(drill, rules))
    assert "Right: 8 of 8" in drill.text


async def test_counting_asks_for_the_running_count_and_then_the_true_count(club):
    drill, running = await club.ann.run("train", topic="counting"), 0
    for _ in range(3):
        running += sum(hi_lo(Card.parse(card)) for card in " ".join(re.findall("`(.+)`", drill.text)).split())
        await club.ann.press(drill, f"{running:+}" if running else "0")
        true = running / float(re.search(r"Decks left: \*\*(.+?)\*\*", drill.text)[1])
        await club.ann.press(drill, min(drill.buttons, key=lambda label: abs(int(label) - true)))
    assert "Right: 6 of 6" in drill.text


async def test_an_old_question_is_not_answered_and_a_break_bars_drills(club):
    old, new = await club.ann.run("train", topic="hard"), await club.ann.run("train", topic="soft")
    assert "had passed" in (await club.ann.press(old, "Hit")).note and old.text == new.text
    await club.ann.confirm("break", length="day")
    assert (await club.ann.press(new, "Hit")).refuses("on a break")
    assert (await club.ann.run("train")).refuses("on a break")


@pytest.mark.both_engines
async def test_a_mistake_after_a_hit_is_drilled_with_three_cards(club):
    await club.ann.deal("AS 4D 3H 10C 4S 10S 10H", "Hit", "Hit", "Stay")
    assert (
        "soft 18 against 4, after a hit: 1 slip" in (await club.ann.press(await club.ann.run("stats"), "Details")).text
    )
    drill = await club.ann.run("train")
    assert "Rules: Vegas Strip" in drill.text
    await club.ann.press(drill, "Stay")
    assert "✓ Stay is right" in drill.text


async def test_taking_insurance_is_a_weak_spot_that_can_be_learned(club):
    await club.ann.deal("10S AD 10H 9C", "Insurance", "Stay")
    drill = await club.ann.run("train")
    assert drill.layout == [["Insurance", "No insurance"]]
    await club.ann.press(drill, "No insurance")
    await club.ann.press(drill, right_label(drill))
    await club.ann.press(drill, "No insurance")
    assert "Every weak spot is learned" in drill.text


async def test_on_a_lasting_shoe_a_hint_names_the_index_and_a_review_accepts_it(club, monkeypatch):
    gone = tuple(map(Card.parse, ("2S 3S 4S 5S 6S 2H 3H 4H 5H 6H " * 4 + "KS KH QS QH " * 5).split()))
    monkeypatch.setattr(RoundRow, "gone", property(lambda row: gone))
    hand = await club.ann.deal("10S AD 9H 9C", "Insurance")
    await club.ann.press(hand, "Stay")
    review = (await club.ann.press(hand, "Review")).text
    assert "Insurance, right by the count." in review and "exact cards favour No insurance" in review
    assert "**Loss** -15 · insurance lost" in review
    assert "✗" not in review and "100.0% accuracy over 2" in (await club.ann.run("stats")).text
    hint = (await club.ann.press(await club.ann.deal("10S 2D 2H 9C"), "Hint")).text
    assert "Index: Stay from a true count of +3, Hit under it.\nRunning count +21, true count +4.3." in hint
