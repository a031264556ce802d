import re

import pytest

from bot.coach.odds import best_move, move_values
from bot.core import Card, Move, Rules
from bot.core.house_rules import PRESETS
from bot.service.learning import challenge_questions
from bot.service.learning.drill_questions import MoveQuestion
from tests.harness.club import text_in
from tests.harness.fake_discord import FakeInteraction
from tests.harness.stories import BEN, story

DAY = 86_400


def asked(seen):
    up, hand = (re.findall("`(.*?)`", line)[0] for line in seen.text.splitlines() if "`" in line)
    suits = str.maketrans("♠♥♦♣", "SHDC")
    return MoveQuestion(
        tuple(map(Card.parse, hand.translate(suits).split())), Card.parse(up.translate(suits).split()[0])
    )


async def take(person, misses=(), questions=10):
    seen, history = await person.run("challenge"), []
    for number in range(questions):
        history.append(asked(seen))
        values = move_values(history[-1].position(Rules()))
        move = min(values, key=values.get) if number in misses else best_move(values)
        await person.press(seen, move.title())
    return seen, history


@pytest.mark.parametrize("preset", ["strip", "european"])
def test_the_questions_go_from_easy_to_hard_and_are_never_a_near_tie(preset):
    for day in range(5):
        puzzles = challenge_questions.from_json(challenge_questions.choose_json(bytes([day]), PRESETS[preset])).puzzles
        ranked = [sorted(move_values(each.question.position(PRESETS[preset])).values()) for each in puzzles]
        leads = [values[-1] - values[-2] for values in ranked]
        assert (
            len(puzzles) == 10 and leads == sorted(leads, reverse=True) and leads[0] > 0.15 > 0.04 > leads[-1] >= 0.02
        )
        assert max(sum(each.best is move for each in puzzles) for move in Move) <= 3


async def test_everyone_gets_the_same_ten_once_and_misses_are_explained(club):
    first, questions = await take(club.ann, misses=(0, 9))
    await club.configure("Hits soft 17: off")
    second, same = await take(club.ben)
    assert questions == same and first.private and "You got 8 of 10" in first.text
    assert "❌" + "✅" * 8 + "❌" in first.text
    assert "against" not in first.text and "%" not in first.text and "used" not in first.text
    assert "`#1` **Ben** · 10/10\n`#2` **Ann** · 8/10" in second.text
    await club.ann.press(first, "Review")
    assert first.text.count("✗") == 2 and first.buttons == ["Back"]
    again = await club.ann.run("challenge")
    assert again.buttons == ["Review", "Share"] and "You have used today's try" in again.text
    assert club.ann.funds == (1_000, 0) and club.exported() == []

    await club.ann.press(first, "Back")
    (shared,) = (await club.ann.press(again, "Share")).result.followups
    assert not shared.ephemeral and "**Ann** got **8 of 10**" in text_in(shared) and again.buttons == ["Review"]
    assert not re.search("against|Hit|Stay", text_in(shared))
    assert (await club.ann.press(first, "Share")).refuses("already shared")


@pytest.mark.parametrize(("last", "layout"), [("Hit", [["Review", "Share"]]), ("Stay", [["Review"], ["Share"]])])
async def test_a_second_tap_on_the_last_answer_shares_nothing(club, last, layout):
    seen, _ = await take(club.ann, questions=9)
    await club.ann.press(seen, last)
    for label in ("Share", "Review"):
        assert not (await club.ann.press(seen, label, hasty=True)).result.followups and seen.layout == layout


async def test_a_try_goes_on_where_it_was_and_over_midnight(club):
    seen, _ = await take(club.ann, questions=3)
    assert "4 of 10" in (await club.ann.run("challenge")).text and "✗" not in seen.text
    await club.wait(DAY)
    await club.ann.press(seen, "Stay")
    again = await club.ann.run("challenge")
    assert "5 of 10" in seen.text and "5 of 10" in again.text and "yesterday's" in again.note
    for _ in range(6):
        await club.ann.press(again, "Stay")
    assert "You got" in again.text and "2 days" in (await take(club.ann))[0].text
    assert (await club.ann.press(seen, "Stay")).refuses("is over")


async def test_the_streak_counts_days_in_a_row(club):
    for wait, streak in ((0, []), (DAY, ["2 days"]), (2 * DAY, [])):
        await club.wait(wait)
        assert re.findall(r"Streak: \*\*(.+)\*\*", (await take(club.ann))[0].text) == streak


async def test_forget_gives_no_second_try(club):
    await take(club.ann, questions=1)
    await club.ann.confirm("forget")
    assert (await club.ann.run("challenge")).refuses("today's try")
    await club.wait(DAY)
    assert "1 of 10" in (await club.ann.run("challenge")).text


@story
async def test_a_button_opens_the_challenge_in_a_new_private_message(told):
    door = (await told.start()).shown
    opened = (await FakeInteraction.press(told.discord, BEN, 1, door, "bj:open-challenge").arrive()).shown
    assert opened.private and "1 of 10" in opened.text and told.now_showing(door).text == door.text
