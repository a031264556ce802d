"""A private hand is only ever drawn in private, whichever message is pressed."""

from tests.harness.stories import ANN, story

LOSS = "10S 10C 6H 9D"


async def test_an_old_public_result_does_not_show_a_private_hand(club):
    public = await club.ann.deal(LOSS, "Stay")
    await club.ann.deal(LOSS, private=True, bet="777")
    pressed = await club.ann.press(public, "Deal")
    assert pressed.private and "777" in pressed.text and "777" not in public.text
    await club.ann.press(pressed, "Stay")
    club.stack(LOSS)
    assert not (await club.ann.press(public, "Deal")).private and "Bet 10" in public.text


async def test_an_older_public_copy_does_not_show_the_private_hands_that_followed(club):
    public = await club.ann.deal(LOSS)
    private = await club.ann.run("start", private=True)
    await club.ann.press(private, "Stay")
    await club.ann.fill(private, "Bet…", bet="777")
    club.stack(LOSS)
    await club.ann.press(private, "Deal")
    before = public.text
    assert (await club.ann.press(public, "Stay")).private
    await club.wait(601)
    assert len(club.exported()) == 2 and public.text == before


async def test_a_hand_that_was_hidden_is_played_on_in_private(club):
    public = await club.ann.deal(LOSS)
    await club.ann.run("start", private=True)
    result = await club.ann.press(public, "Stay")
    assert result.private and "dealer wins" in result.text and "dealer wins" not in public.text


async def test_asking_for_a_private_hand_in_public_shows_it_in_private(club):
    await club.ann.deal(LOSS, private=True)
    await club.restart()
    assert (await club.ann.run("start")).private and (await club.ann.run("start", private=False)).private


@story
async def test_a_private_hand_whose_answer_was_lost_stays_private(told):
    for cards, channel in ((LOSS, 10), (LOSS, 11), ("AS 10C KH 9D", 10)):
        told.discord.troubles = [(404, 10062)]
        await told.start(cards, private=True)
        await told.restart()
        again = (await told.start(bet=None, private=None, channel=channel)).shown
        assert again.private and again.buttons
        if any(each.endswith(":stay") for each in again.buttons):
            await told.press(ANN, again, "stay")
    assert [message.text for message in told.shown if not message.private] == []
