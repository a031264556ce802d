from bot.core import tournament as rules
from tests.cogs.admin.test_channel import FIVE_CARDS, SEVENS
from tests.cogs.blackjack.test_cup import LUCKY, WEEK, tried
from tests.cogs.blackjack.test_tournament import LOSS, TIE, WIN


async def test_a_week_that_runs_itself(club, look, monkeypatch):
    monkeypatch.setattr(rules, "CUP_HANDS", 3)
    ann, ben, boss = club.ann, club.ben, club.boss
    door = await boss.run("blackjack-admin channel")
    await look("the front door", door, most_words=35)
    await look("the channel is chosen", door.result.followups[0], viewer=boss, most_words=30)
    await ann.deal(SEVENS, "Hit")
    await club.wait(WEEK)
    await look("a recap with no cup", club.posted()[-1], most_words=30)
    await tried(club, ann, LUCKY, WIN, WIN)
    await tried(club, ben, WIN, TIE, TIE)
    await tried(club, boss, WIN, LOSS, LOSS)
    await ben.deal(FIVE_CARDS, "Hit", "Hit", "Hit")
    await club.wait(WEEK)
    await look("a recap", club.posted()[-1], most_words=45)

    options = {"weekday": "thursday", "time": "1:30", "zone": "Europe/Berlin", "buy_in": 100}
    scheduled = await boss.run("blackjack-admin schedule", role=club.guild.create_role("Gamblers"), **options)
    await look("schedule", scheduled, viewer=boss, most_words=45)
    board = club.posted()[-1]
    for person in (ann, ben):
        await person.press(board, "Enter")
    await look("game night's sign-up", board, most_words=45)
    await look("the report", await boss.run("blackjack-admin report"), viewer=boss, most_words=65)
    await look("schedule: off", await boss.run("blackjack-admin schedule", weekday="off"), viewer=boss, most_words=15)
    await look("channel: off", await boss.run("blackjack-admin channel", off=True), viewer=boss, most_words=20)
    await look("the log", await boss.run("blackjack-admin log"), viewer=boss)
