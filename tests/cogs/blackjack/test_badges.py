import pytest

from tests.harness.club import Seen

NATURAL, WIN, LOSS = "AS 9C KH 7D", "10S 9C KH 9D", "10S 10C 6H 9D"


def badge_lines(seen):
    return [line for line in seen.text.splitlines() if "🏅" in line]


async def earned(person):
    return (await person.press(await person.run("stats"), "Badges")).text


@pytest.mark.both_engines
async def test_a_badge_is_one_line_once_outlasts_a_season_and_goes_with_forget(club):
    first = await club.ann.deal(NATURAL, bet="0")
    await club.ann.press(first, "More")
    assert badge_lines(first) == ["🏅 New badge: **Natural**"]
    assert badge_lines(await club.ann.deal(NATURAL, bet="0")) == []
    hinted, own = await club.ann.deal(LOSS, "Hint", "Surrender"), await club.ann.deal(LOSS, "Surrender")
    assert (badge_lines(hinted), badge_lines(own)) == ([], ["🏅 New badge: **Wise Retreat**"])
    await club.boss.confirm("blackjack-admin reset")
    assert "✓ Natural, Wise Retreat" in await earned(club.ann)
    await club.ann.confirm("forget")
    assert "0 of" in await earned(club.ann)


async def test_the_twentieth_right_move_in_a_row_earns_its_badge_and_a_miss_starts_again(club):
    seven_hits = "2 10 2 10 2 2 2 2 2 2 2"  # From 4 to 16, and then 18.
    await club.ann.deal(seven_hits, *["Hit"] * 7, "Stay", mode="simple")
    await club.ann.deal(LOSS, "Stay")
    for _ in range(2):
        await club.ann.deal(seven_hits, *["Hit"] * 7, "Stay", mode="simple")
    hands = [await club.ann.deal(WIN, "Stay") for _ in range(5)]
    assert [badge_lines(each) for each in hands] == [[], [], [], ["🏅 New badge: **By the Book**"], []]


async def test_a_table_has_one_line_for_everyones_badges(club):
    table = await club.table("AS 10H 9D KS 9H 8C", club.ann, club.ben)
    await club.ben.press(table, "Stay")
    await club.ben.press(table, "Join")
    assert badge_lines(table) == ["🏅 **Natural** for Ann · **Good Company** for everyone"]


async def test_an_unlocked_style_is_picked_under_stats_and_drawn_in_ones_own_hands(club):
    async def picture(person):
        return await (await person.deal(LOSS)).message.attachments[0].read()

    assert "Style" not in (await club.ann.run("stats")).buttons
    await club.ann.deal(NATURAL)
    usual, stats = await picture(club.ann), await club.ann.run("stats")
    picker, waiting = await club.ann.press(stats, "Style"), await club.ann.run("practice")
    before_a_deal = await waiting.message.attachments[0].read()
    await club.ann.actor.select(picker.message, ["sapphire"], custom_id="bj:pick-style:back")
    assert picker.private and "**Sapphire cards**" in picker.text and await picture(club.ann) != usual
    assert await (await club.ann.run("practice")).message.attachments[0].read() != before_a_deal
    assert "**Ruby cards**" in (await club.ben.press(stats, "Style")).text


async def test_a_right_click_shows_a_members_card(club):
    await club.ann.deal(WIN, "Stay")
    card = Seen(await club.ben.actor.context_menu(club.channel, "Blackjack card", club.ann.actor))
    assert card.private and "1,010 chips" in card.text and card.message.embeds[0].image.url


async def test_a_hand_is_shared_once_and_three_a_day(club):
    reviews = [await club.ann.press(await club.ann.deal(WIN, "Stay", private=True), "Review") for _ in range(4)]
    for review in reviews[:3]:
        shared = await club.ann.press(review, "Share")
        assert not shared.private and "Ann shared a hand" in shared.text and shared.message.embeds[0].image.url
    assert (await club.ann.press(reviews[0], "Share")).refuses("already shared")
    assert (await club.ann.press(reviews[3], "Share")).refuses("3 hands a day")
    await club.wait(86_400)
    review = await club.ann.press(await club.ann.run("history"), "1")
    assert not (await club.ann.press(review, "Share")).private


async def test_a_tournaments_last_screen_names_what_the_place_earned(club):
    board = await club.ann.run("tournament", hands=3)
    await club.ben.press(board, "Enter")
    await club.ann.press(board, "Start")
    for person, cards in ((club.ben, "10S KC 9H AD"), (club.ann, NATURAL)):
        game = await person.press(board, "Play")
        for _ in range(3):
            club.stack(cards)
            await person.press(game, "Deal")
    assert badge_lines(game) == ["🏅 New badges: **On the Podium**, **Champion**"]
    assert "1 podium · 2 badges" in (await club.ann.run("stats")).text
