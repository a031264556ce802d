import re

import pytest

from bot.coach.odds import best_move, move_values
from bot.core import Card, Move, Rules
from bot.core.house_rules import PRESETS
from bot.service.learning import challenge_questions
from bot.service.learning.drill_questions import MoveQuestion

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
    assert questions == same and first.private and "8 of 10 right" in first.text
    assert first.text.count("✗") == first.text.count("Remember") == 2 and "🟥" + "🟩" * 8 + "🟥" in first.text
    assert "`#1` **Ben** · 10/10\n`#2` **Ann** · 8/10" in second.text
    again = await club.ann.run("challenge")
    assert again.buttons == ["Share"] and "Your place: **#2**" in again.text
    assert club.ann.funds == (1_000, 0) and club.exported() == []

    shared = await club.ann.press(again, "Share")
    assert (
        not shared.private
        and "**Ann** got **8 of 10**" in shared.text
        and not re.search("against|Hit|Stay", shared.text)
    )
    assert (await club.ann.press(again, "Share")).refuses("already shared")


async def test_a_try_goes_on_where_it_was_and_over_midnight(club):
    seen, _ = await take(club.ann, questions=3)
    assert "4 of 10" in (await club.ann.run("challenge")).text and "✗" not in seen.text
    await club.wait(DAY)
    await club.ann.press(seen, "Stay")
    again = await club.ann.run("challenge")
    assert "5 of 10" in seen.text and "5 of 10" in again.text and "yesterday's" in again.note
    for _ in range(6):
        await club.ann.press(again, "Stay")
    assert "1 day" in again.text and "2 days" in (await take(club.ann))[0].text
    assert (await club.ann.press(seen, "Stay")).refuses("is over")


async def test_the_streak_counts_days_in_a_row(club):
    for wait, streak in ((0, "1 day"), (DAY, "2 days"), (2 * DAY, "1 day")):
        await club.wait(wait)
        assert f"Streak: **{streak}**" in (await take(club.ann))[0].text


@pytest.mark.both_engines
async def test_forget_gives_no_second_try(club):
    await take(club.ann, questions=1)
    await club.ann.confirm("forget")
    assert (await club.ann.run("challenge")).refuses("today's try")
    await club.wait(DAY)
    assert "1 of 10" in (await club.ann.run("challenge")).text
