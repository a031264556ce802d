from bot.core import tournament as rules
from tests.cogs.blackjack.test_cup import LUCKY, WEEK, tried
from tests.cogs.blackjack.test_tournament import LOSS, TIE, WIN, play


async def test_a_week_of_the_cup(club, look, monkeypatch):
    monkeypatch.setattr(rules, "CUP_HANDS", 3)
    ann, cleo = club.ann, club.person("Cleo")
    await club.wait(WEEK)
    await look("no standings", await ann.press(await ann.run("cup"), "Standings"), most_words=20)
    await look("the leader", await tried(club, club.ben, LUCKY, WIN, WIN), viewer=club.ben, most_words=30)
    await tried(club, club.boss, WIN, TIE, LOSS)
    game = await ann.run("cup")
    await look("the terms", game, most_words=50)
    await play(club, ann, game, WIN, move=None)
    await look("a hand", game, most_words=30)
    await ann.press(game, "Stay")
    await look("between hands", game, most_words=30)
    await look("unfinished", await ann.press(game, "Standings"), most_words=40)
    await play(club, ann, game, TIE, TIE)
    await look("finished", game, most_words=30)
    await look("the standings", await ann.press(game, "Standings"), most_words=40)
    left_open = await tried(club, cleo, WIN, move=None)
    await club.wait(WEEK)
    await cleo.press(left_open, "Stay")
    await look("ended unfinished", left_open, viewer=cleo, most_words=40)
    await look("champions", await ann.run("champions"), most_words=35)
