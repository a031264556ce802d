"""A duel, from its challenge to its rematch."""

TIES = "10S 10H 10D KS KH KD"


async def test_a_duel(club, look):
    ann, ben = club.ann, club.person("Bartholomew")
    duel = await ann.run("duel", player=ben)
    await look("a challenge", duel, most_words=35)
    club.stack("10S 5H 9D 9S 4H 8C 2H")
    await ben.press(duel, "Accept")
    await look("a hand", duel, most_words=30)
    await ann.press(duel, "Stay")
    await ben.press(duel, "Double")
    await look("between hands", duel, most_words=40)
    club.stack("8S AS AD 8H KS 6C 3D 9S 10D")
    await ben.press(duel, "Next hand")
    await look("insurance", duel)
    for person, label in ((ben, "No insurance"), (ann, "No insurance"), (ben, "Split"), (ben, "Hit")):
        await person.press(duel, label)
    await look("a split", duel)
    for _ in range(2):
        await ben.press(duel, "Stay")
    for first, second in ((ann, ben), (ben, ann), (ann, ben)):
        club.stack(TIES)
        for person, label in ((first, "Next hand"), (first, "Stay"), (second, "Stay")):
            await person.press(duel, label)
    await look("the winner", duel, most_words=40)
    again = await ben.press(duel, "Rematch")
    await ann.press(again, "Decline")
    await look("declined", again)
