from tests.cogs.blackjack.test_tournament import LOSS, TIE, WIN, play


async def test_a_tournament_from_sign_up_to_champions(club, look):
    ann, boss = club.ann, club.boss
    others = [club.ben, *map(club.person, ("Cleo", "Bartholomew the Magnificent", "Eve"))]
    await look("no champions", await ann.run("champions"), most_words=25)
    board = await boss.run("tournament", hands=3, buy_in=100)
    await look("a new sign-up", board, most_words=45)
    for person in (ann, *others):
        await person.press(board, "Enter")
    await look("a sign-up", board, most_words=50)
    await boss.press(board, "Start")
    await look("the call", club.channel.last_message, most_words=15)
    games = {person: await person.press(board, "Play") for person in (boss, ann, *others)}
    await look("before the first deal", games[ann], most_words=45)
    await play(club, boss, games[boss], WIN, WIN, WIN)
    await play(club, ann, games[ann], LOSS, move=None)
    await look("a hand", games[ann], most_words=35)
    await ann.press(games[ann], "Stay")
    await look("between hands", games[ann], most_words=35)
    await look("the standings", board)
    await look("finished early", games[boss], viewer=boss, most_words=40)
    for person, last in zip(others, (WIN, TIE, TIE), strict=False):
        await play(club, person, games[person], TIE, TIE, last)
    await look("last call", games[ann], most_words=45)
    await play(club, ann, games[ann], LOSS, LOSS)
    await club.wait(305)
    await look("the winner", games[boss], viewer=boss, most_words=30)
    await look("second", games[club.ben], viewer=club.ben, most_words=35)
    await look("fifth", games[ann], most_words=30)
    await look("absent", games[others[-1]], viewer=others[-1], most_words=20)
    await look("the final standings", board)
    await look("the podium", club.channel.last_message, most_words=35)
    await ann.deal(WIN, "Stay")
    await boss.confirm("blackjack-admin reset")
    await look("champions", await ann.run("champions"))
