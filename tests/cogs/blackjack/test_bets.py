"""Choosing the next bet from a result."""

from tests.harness.wire.standin import deal_among

WIN, LOSS = "10S 9C KH 9D", "10S 10C 6H 9D"


def next_bet(hand):
    return deal_among(hand.buttons).partition(" ")[2] or "0"


async def steps(person, hand, label):
    seen = []
    while label in hand.buttons:
        await person.press(hand, label)
        seen.append(next_bet(hand))
    return seen


async def test_steps_are_round_amounts_within_the_limits_and_the_chips(club):
    await club.configure("Bets and chips", min_bet="15", max_bet="3000")
    hand = await club.ann.deal(WIN, "Stay", bet="70")
    assert await steps(club.ann, hand, "More") == ["100", "250", "500", "1,000"]
    assert await steps(club.ann, hand, "Less") == ["500", "250", "100", "50", "25", "15"]
    assert club.ann.funds == (1070, 0) and len(club.exported()) == 1
    await club.ann.press(hand, "More")
    club.stack(LOSS)
    await club.ann.press(hand, "Deal")
    assert club.ann.funds == (1045, 25)


async def test_change_bet_takes_what_start_takes(club):
    hand = await club.ann.deal(WIN, "Stay")
    for typed in ("nan", " ", "5", "2000"):
        assert (await club.ann.fill(hand, "Bet…", bet=typed)).refuses("from 10 to 10,000")
    for typed, bet in (("half", "505"), ("１２３", "123"), ("0", "0")):
        await club.ann.fill(hand, "Bet…", bet=typed)
        assert next_bet(hand) == bet
    assert await steps(club.ann, hand, "Less") == [] and club.ann.funds == (1010, 0)
    for label in ("More", "Bet…"):
        assert (await club.ben.press(hand, label)).refuses("**Ann**'s hand")


async def test_a_limit_that_will_repeat_is_shown_and_can_be_changed_or_cleared(club):
    hand = await club.ann.deal("QH 9D 2C 9C 3S 5D", mode="endless", limit=15)
    assert "plays itself too, with limit 15" in hand.text
    assert (await club.ann.fill(hand, "Bet…", limit="21")).refuses("from 2 to 20")
    await club.ann.fill(hand, "Bet…", limit="12")
    await club.ann.press(hand, "More")
    assert next_bet(hand) == "25" and "too, with limit 12" in hand.text
    await club.ann.fill(hand, "Bet…", limit="")
    club.stack("QH 9D 2C 9C")
    await club.ann.press(hand, "Deal")
    assert "Hit" in hand.buttons and club.ann.funds[1] == 25


async def test_one_who_runs_out_is_a_tap_from_the_daily_chips_and_starts_again_small(club):
    hand = await club.ann.deal(LOSS, "Stay", bet="900")
    assert next_bet(hand) == "100" and "Daily chips" not in hand.buttons
    for _ in range(2):  # For 100, and then for nothing.
        club.stack(LOSS)
        await club.ann.press(hand, "Deal")
        await club.ann.press(hand, "Stay")
    assert hand.layout == [["Daily chips"], ["Deal", "Review"]]
    await club.ann.press(hand, "Daily chips")
    assert club.ann.funds == (200, 0) and next_bet(hand) == "10"
    hand = await club.ann.deal(LOSS, "Stay", bet="all")
    assert next_bet(hand) == "0" and "More free chips come" in hand.text and "aily" not in hand.text


async def test_a_bet_from_one_who_has_run_out_offers_the_daily_chips(club):
    old = await club.ann.deal(LOSS, "Stay", bet="all")
    refusal = await club.ann.run("start", bet="50")
    assert refusal.private and refusal.buttons == ["Daily chips"]
    await club.ann.press(refusal, "Daily chips")
    club.stack(LOSS)
    await club.ann.press(old, "Deal")
    await club.ann.press(old, "Stay")
    assert club.ann.funds == (200, 0) and next_bet(old) == "10"


async def test_start_remembers_privacy_and_a_bet_under_a_tenth_of_the_chips(club):
    async def next_hand(**options):
        hand = await club.ann.deal("10S 9C 8H 9D", "Stay", **options)
        return hand.private, next_bet(hand)

    await next_hand(bet="99", private=True)
    await club.restart()
    assert await next_hand() == (True, "99")
    await next_hand(bet="100", private=False)
    assert await next_hand() == (False, "10")
    await next_hand(bet="0")
    assert await next_hand() == (False, "0")


async def test_a_bet_is_read_as_people_write_it(club):
    hand = await club.ann.deal(WIN, "Stay")
    for typed, bet in (("$50", "50"), ("60 Chips", "60"), ("70€", "70"), ("MAX", "1,010"), ("min", "10")):
        await club.ann.fill(hand, "Bet…", bet=typed)
        assert next_bet(hand) == bet


async def test_deal_again_never_stakes_other_than_it_said(club):
    hand = await club.ann.deal(WIN, "Stay", bet="500")
    await club.configure("Bets and chips", max_bet="200")
    assert "too big" in (await club.ann.press(hand, "Deal")).note
    assert next_bet(hand) == "200" and club.ann.funds == (1500, 0)


async def test_deal_again_with_another_hand_open_shows_that_hand(club):
    done = await club.ann.deal(WIN, "Stay")
    await club.ann.deal(LOSS, bet="50")
    assert "already had a hand open" in (await club.ann.press(done, "Deal")).note
    await club.ann.press(done, "Stay")
    assert club.ann.funds == (960, 0)


async def test_all_with_too_few_chips_says_what_they_have(club):
    await club.ann.deal(LOSS, "Stay", bet="995")
    await club.configure("Bets and chips", daily_chips="0")
    assert (await club.ann.run("start", bet="all")).refuses("You have 5,")


async def test_whatever_is_suggested_is_accepted(club):
    for choice in await club.ann.actor.autocomplete(club.channel, "blackjack start", "bet", ""):
        bets = []
        for typed in (choice["value"], choice["name"]):
            bets.append(next_bet(await club.person("Cy").deal("10S 9C 8H 9D", "Stay", bet=typed)))
        assert bets[0] == bets[1]
