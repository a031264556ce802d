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


async def test_badges_a_style_and_a_shared_hand(club, look):
    ann = club.ann
    hand = await ann.deal("AS 9C KH 7D", bet="100")
    await look("a new badge", hand, most_words=30)
    review = await ann.press(hand, "Review")
    await look("a review with Share", review)
    await look("a shared hand", await ann.press(review, "Share"), most_words=20)
    table = await club.table("6S 10H 9D 5S 9H 8C 9C", ann, club.ben)
    await ann.press(table, "Double")
    await club.ben.press(table, "Stay")
    await look("badges at a table", table)
    stats = await ann.run("stats")
    await look("a card with badges", stats, most_words=70)
    badges = await ann.press(stats, "Badges")
    await look("badges", badges, most_words=70)
    for group in ("Cards", "Skill", "Study", "Company"):
        await ann.press(badges, group)
        await look(f"badges: {group}", badges, most_words=70)
    style = await ann.press(stats, "Style")
    await ann.actor.select(style.message, ["sapphire"], custom_id="bj:pick-style:back")
    await look("style", style, most_words=50)
