"""The drills and the daily challenge."""

from bot.coach.odds import best_move, move_values
from bot.core import Rules
from bot.present import terms
from bot.service.learning import challenge_questions
from bot.service.learning.count_questions import CountQuestion
from bot.service.learning.drill_state import Drill
from bot.service.learning.index_questions import IndexQuestion
from tests.harness.support import stored

LABELS = {"insure": "Insurance", "decline": "No insurance"}


def right_label(club):
    """The answer to the open question of the only drill."""
    drill = Drill.from_json(stored(club.database, "SELECT json FROM drills")[0][0])
    if isinstance(drill.question, CountQuestion):
        return terms.signed_count(drill.question.answer)
    if isinstance(drill.question, IndexQuestion):
        return LABELS.get(drill.question.answer, drill.question.answer.title())
    return best_move(move_values(drill.question.position(Rules()))).title()


async def test_weak_spots(club, look):
    await club.ann.deal("6S 6D 5H 10C 5S", "Stay")
    drill = await club.ann.run("train")
    await look("a first question", drill, most_words=25)
    await club.ann.press(drill, "Stay")
    await look("a miss", drill, most_words=45)
    for _ in range(4):
        await club.ann.press(drill, right_label(club))
    await look("every weak spot learned", drill, most_words=40)


async def test_counting(club, look):
    drill = await club.ann.run("train", topic="counting")
    await look("the running count", drill, most_words=35)
    await club.ann.press(drill, drill.buttons[0])
    await look("the true count", drill, most_words=45)
    for _ in range(4):
        await club.ann.press(drill, right_label(club))
    await look("counting from memory", drill, most_words=40)


async def test_indexes(club, look):
    drill = await club.ann.run("train", topic="indexes")
    await look("an index", drill, most_words=25)
    await club.ann.press(drill, drill.buttons[0])
    await look("an index, answered", drill, most_words=45)


async def test_the_test(club, look):
    drill = await club.ann.run("train", topic="test")
    await look("the test", drill, most_words=30)
    for number in range(30):
        await club.ann.press(drill, right_label(club) if number % 7 else drill.buttons[0])
    await look("the test's report", drill, most_words=30)


async def test_the_challenge(club, look):
    seen = await club.ann.run("challenge")
    await look("the challenge", seen, most_words=35)
    puzzles = challenge_questions.from_json(stored(club.database, "SELECT json FROM challenges")[0][0]).puzzles
    for number, puzzle in enumerate(puzzles):
        wrong = "Hit" if puzzle.best == "stay" else "Stay"
        await club.ann.press(seen, wrong if number > 3 else puzzle.best.title())
    await look("its result", seen, most_words=30)
    await club.ann.press(seen, "Review")
    await look("its misses", seen, most_words=100)
    again = await club.ann.run("challenge")
    await look("a second try", again, most_words=35)
    await look("shared", (await club.ann.press(again, "Share")).result.followups[0], most_words=20)
