"""The practice table."""


async def test_practice(club, look):
    ann = club.ann
    table = await ann.run("practice")
    await look("the table opens", table, most_words=25)
    club.stack("10S 5D 3H 10C 2S 10D")
    await ann.press(table, "Deal")
    await look("a hand", table, most_words=30)
    await ann.press(table, "Hit")
    await look("a mistake", table, most_words=55)
    await ann.press(table, "Stay")
    await look("a result", table, most_words=40)
    while "Bet…" in table.buttons:
        club.stack("10S 10D 10H 9C")
        await ann.press(table, "Deal")
        await ann.press(table, "Stay")
    await look("the count is asked", table, most_words=40)
    await ann.press(table, table.buttons[0])
    await look("the count is answered", table, most_words=55)
    await ann.press(table, "Rules")
    await look("its rules", table, most_words=20)
    await ann.press(table, "The dealer")
    await look("its rules: the dealer", table, most_words=20)
