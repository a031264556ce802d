WIN, LOSS, TIE = "10S 9C KH 9D", "10S 10C 6H 9D", "10S 9C 8H 9D"


async def test_stats_the_boards_and_daily(club, look):
    ann, ben = club.ann, club.ben
    await look("stats of a newcomer", await ann.run("stats"), most_words=70)
    await look("an empty board", await ann.run("score"))
    await look("daily", await ann.run("daily"), most_words=20)
    for cards, bet in ((WIN, "250"), (WIN, "40"), (LOSS, "50"), ("6S 6D 5H 10C 5S", "10"), (TIE, "10")):
        await ann.deal(cards, "Stay", bet=bet)
    await ben.deal(WIN, "Stay", bet="100")
    await club.boss.deal(LOSS, "Stay")
    await club.person("Maximiliana the Magnificent").deal("AS 9C KH 7D")
    stats = await ann.run("stats")
    await look("stats", stats, most_words=70)
    await look("own details", await ann.press(stats, "Details"), most_words=70)
    await look("another's details", await ben.press(stats, "Details"), viewer=ben, most_words=70)
    for by in ("winnings", "chips", "wins", "accuracy"):
        await look(f"score by {by}", await ann.run("score", by=by), most_words=50)
