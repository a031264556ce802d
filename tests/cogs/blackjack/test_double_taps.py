"""Two taps within half a second act once, though the second lands on the screen that the first has drawn."""

import pytest


@pytest.mark.parametrize(
    ("cards", "before", "label"),
    [
        ("JS 9C 3H 9D 7S KS", [], "Hit"),
        ("8S 6C 8H 10D 8D 8C 10S 10H", [], "Split"),
        ("8S 6C 8H 10D 2D 3C 10S 10H", ["Split"], "Stay"),
    ],
)
async def test_a_move(club, cards, before, label):
    hand = await club.ann.deal(cards, *before, label)
    shown = hand.text
    await club.wait(0.244)
    second = await club.ann.press(hand, label, hasty=True)
    assert hand.text == shown and not second.note
    await club.wait(0.26)
    await club.ann.press(hand, label, hasty=True)
    assert hand.text != shown


async def test_a_deal_after_a_natural_and_steps_of_the_bet(club):
    hand = await club.ann.deal("AS 9C KH 7D")
    club.stack("AS 9C KH 7D")
    for label in ("More", "More", "Deal", "Deal"):
        await club.ann.press(hand, label, hasty=True)
    assert [each["seats"][0]["bet"] for each in club.exported()] == [10, 50]


async def test_two_players_are_not_one_double_tap(club):
    table = await club.table("10S 5H 9D 9S 4H 8C 10H", club.ann, club.ben)
    await club.ann.press(table, "Stay")
    await club.ben.press(table, "Stay", hasty=True)
    assert club.exported()[0]["moves"] == ["stay", "stay"]
