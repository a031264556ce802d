"""The counting drill, the index drill and the test."""

import re

from bot.coach.chart import chart
from bot.coach.odds import move_values
from bot.present import terms
from bot.service.learning.count_questions import CountQuestion
from bot.service.learning.drill_state import Drill
from bot.service.learning.index_questions import IndexQuestion
from tests.harness.stories import ANN, story


def open_drill(told):
    return Drill.from_json(told.value("SELECT json FROM drills"))


async def answer(told, message, *, right=True):
    drill = open_drill(told)
    question = drill.question
    if isinstance(question, CountQuestion):
        given = question.answer if right else next(each for each in question.choices if not question.is_right(each))
    elif isinstance(question, IndexQuestion):
        given = next(each for each in question.moves if (each is question.answer) == right)
    else:
        position, moves = question.position(drill.rules), question.moves(drill.rules)
        given = chart(drill.rules).move(position, moves) if right else min(moves, key=move_values(position).get)
    await told.press(ANN, told.now_showing(message), str(given))
    return told.now_showing(message).text


def gives_the_count(told, text):
    return terms.signed_count(open_drill(told).question.count_before) in re.findall(
        r"[+-]\d+|\b0\b", text.partition("Right:")[0]
    )


@story
async def test_counting_stops_giving_the_count_away_until_a_miss(told):
    drill = (await told.command(ANN, "train", topic="counting")).shown
    given = [gives_the_count(told, await answer(told, drill)) for _ in range(5)]
    assert given == [True, True, True, True, False]
    assert gives_the_count(told, await answer(told, drill, right=False))
    for _ in range(10):
        await answer(told, drill)
    await told.command(ANN, "train", topic="soft")
    await told.command(ANN, "train", topic="counting")
    question = open_drill(told).question
    assert question.from_memory and question.decks == 6 and len(question.cards) >= 8


@story
async def test_the_index_drill_marks_by_the_published_indexes(told):
    published = {None: (3, "insure", "decline"), "hard:16:10": (0, "stay", "hit"), "pair:10:6": (4, "split", "stay")}
    drill, met = (await told.command(ANN, "train", topic="indexes", preset="common")).shown, []
    while len(met) < 4:
        question, screen = open_drill(told).question, told.now_showing(drill)
        assert len(screen.buttons) == 2 and f"True count: **{terms.signed_count(question.true_count)}**" in screen.text
        index, above, below = published.get(question.index.cell and str(question.index.cell), (None, None, None))
        if index is None or question.true_count in (index - 1, index):  # Sources differ by one.
            assert "> " in await answer(told, drill, right=False)
            continue
        await told.press(ANN, screen, above if question.true_count > index else below)
        met.append(told.now_showing(drill).text)
    assert all("is right" in text and "Index:" in text for text in met)


@story
async def test_the_test_ends_after_30_with_a_report_by_topic_and_the_best(told):
    reports = []
    for misses in ({0, 1, 29}, set(range(9)), {3}):
        drill = (await told.command(ANN, "train", topic="test")).shown
        for number in range(30):
            if number == 10:  # A lost message loses no answers.
                drill = (await told.command(ANN, "train", topic="test")).shown
            assert f"{number + 1} of 30" in told.now_showing(drill).text and "✗" not in told.now_showing(drill).text
            await answer(told, drill, right=number not in misses)
        reports.append(told.now_showing(drill))
    first, worse, better = (each.text for each in reports)
    assert (
        "You got 27 of 30" in first
        and "**4/6** Hard totals\n**6/6** Soft totals ✓" in first
        and "**5/6** Indexes" in first
    )
    assert "You got 21 of 30" in worse and "Your best: **27 of 30**" in worse
    assert "best yet" in better and reports[2].labels == ["Hard totals", "New test"]
    assert "Hard totals" in (await told.press(ANN, reports[2], "hard")).shown.text
    assert told.value("SELECT count(*) FROM habits") > 0 and open_drill(told).best_test == 29
