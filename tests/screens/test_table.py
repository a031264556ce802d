"""A shared table, from its lobby to its close."""

NAMES = ("Bartholomew the Magnificent", "李明李明李明李明", "WWWWWWWWWWWW", "Dev", "🎲 lucky_gia 🎲")


async def test_friends_round_after_round(club, look):
    ann, ben, boss = club.ann, club.ben, club.boss
    table = await ann.run("table", bet="100")
    await ben.press(table, "Join")
    await look("a new table", table, most_words=30)
    club.stack("10S 5H AD 9S 4H 7C 10H")
    await ann.press(table, "Deal")
    await ann.press(table, "Insurance")
    await look("insurance", table, most_words=45)
    await ben.press(table, "No insurance")
    await boss.press(table, "Join")
    await look("a turn, and a latecomer", table, most_words=35)
    await ann.press(table, "Stay")
    await ben.press(table, "Double")
    await look("a result", table, most_words=50)
    await ann.press(table, "Join")
    club.stack("8S 10H AS 6D 8H 6H KS 10C 3D 9S 10D 10S")
    await ben.press(table, "Join")
    await look("a pair", table)
    for person, label in ((ann, "Split"), (ann, "Double"), (ann, "Stay"), (ben, "Surrender")):
        await person.press(table, label)
    await look("an idle table", table)
    await club.wait(301)
    await look("closed", table)


async def test_seven_seats(club, look):
    people = [club.ann, club.ben, *map(club.person, NAMES)]
    table = await people[0].run("table", bet="1000")
    for person in people[1:]:
        await person.fill(table, "Bet…", bet="250")
    club.stack("10S AS 2H 10D 10C 9C 10H 9D 9S KH 3D 6C 7D 9H 10S 9C 2C 4S 10C QD")
    await club.ann.press(table, "Deal")
    await club.ann.press(table, "Stay")
    for label in ("Hit", "Hit"):
        await people[2].press(table, label)
    await look("seven playing", table)
    for person, label in zip(people[2:], ("Hit", "Hit", "Surrender", "Stay", "Stay"), strict=True):
        await person.press(table, label)
    for person in people[:3]:
        await person.press(table, "Join")
    await look("seven finished", table)


async def test_a_narrated_game(club, look):
    table = await club.ann.run("table", mode="endless")
    await club.ben.press(table, "Join")
    club.stack("2S 5H 9D 3S 9H 4C 10H 10D 5C")
    await club.ann.press(table, "Deal")
    await club.ann.press(table, "Hit")
    await look("endless", table)
    await club.ann.press(table, "Stay")
    await club.ben.press(table, "Hit")
    await look("an endless result", table)
