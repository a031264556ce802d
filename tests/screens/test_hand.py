"""A solo hand, from its deal to its result."""


async def test_the_usual_hands(club, look):
    ann = club.ann
    hand = await ann.deal("6C 4H 8D AC 6C 10S 7C", bet="250")
    await look("a hand", hand, most_words=20)
    await ann.press(hand, "Hit")
    await ann.press(hand, "Stay")
    await look("a result", hand, most_words=30)
    hand = await ann.deal("10S AD KH 8C", bet="100")
    await look("insurance", hand, most_words=30)
    await ann.press(hand, "Insurance")
    await ann.press(hand, "Stay")
    await look("lost insurance", hand, most_words=30)
    hand = await ann.deal("8S 6D 8H 10C 3D 9S 10H 4C", "Split", "Double", bet="50")
    await look("a split", hand)
    await ann.press(hand, "Stay")
    await look("a split's result", hand)
    await look("a blackjack at the minimum", await ann.deal("AS 9C KH 7D", bet="min"))


async def test_the_other_games_and_running_out(club, look):
    ann = club.ann
    hand = await ann.deal("QH 9D 2C 4C 3S 5D", "Hit", mode="endless")
    await look("endless", hand)
    await ann.press(hand, "Stay")
    await look("an endless result", hand)
    await look("simple, with a limit", await ann.deal("10 9 4 8 10", mode="simple", limit=16))
    await look("with a seed", await ann.deal("10S 10C 6H 9D", "Stay", seed=7))
    await look("run out", await ann.deal("10S 10C 6H 9D", "Stay", bet="all"), most_words=30)
    await look("a bet with no chips", await ann.run("start", bet="50"))
