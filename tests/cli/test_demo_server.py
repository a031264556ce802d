from bot.cli.demo_server import deal_first_hand


async def test_the_first_hand_has_a_move_to_choose(club):
    for cards in ("AS 9C KH 9D", "5S AC 6H KD", "10S 9C 7H 9D"):  # A blackjack, the dealer's, and 17.
        club.stack(cards)
    await deal_first_hand(club.ann.actor, club.channel)
    assert len(club.exported()) == 2
    assert club.ann.account["staked"] == 10
