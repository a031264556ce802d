async def test_a_hand_and_its_result(club, look):
    hand = await club.ann.deal("6C 4H 8D AC 6C 10S 7C", bet="250")
    await look("a hand", hand)
    await club.ann.press(hand, "Hit")
    await club.ann.press(hand, "Stay")
    await look("a result", hand)
