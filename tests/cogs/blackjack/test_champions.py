import pytest

WIN, LOSS = "10S 10C 10H 9D", "10S 10C 6H 9D"


async def test_a_new_season_posts_the_last_ones_podium_in_public(club):
    await club.ann.deal(WIN, "Stay", bet="50")
    await club.ben.deal(WIN, "Stay", bet="50")
    (posted,) = (await club.boss.confirm("blackjack-admin reset")).result.followups
    embed = posted.embeds[0]
    assert not posted.ephemeral and embed.image.url and embed.description.count("🥇") == 2
    assert "Season 1" in (await club.ann.run("champions")).text
    assert (await club.boss.confirm("blackjack-admin reset")).result.followups == []


@pytest.mark.both_engines
async def test_automatic_hands_score_but_do_not_rank(club):
    for cards, bet in ((WIN, "0"), (WIN, "10"), ("AS 9C KH 7D", "10")):
        await club.ann.deal(cards, bet=bet, limit=16)
    await club.ben.deal(WIN, "Stay", bet="0")
    await club.ben.deal("AS 9C KH 7D")
    await club.ben.fill(await club.ben.deal(WIN, mode="endless"), "Set limit", limit="16")
    board = await club.boss.run("score", by="wins")
    assert "🥇 **Ben** · 3\n`#2` **Ann** · 0" in board.text
    assert club.ann.account["wins"] == 3 and board.message.embeds[0].image.url


async def test_text_picture_and_champions_agree_on_medals_and_ties(club):
    for person in (club.ann, club.ben, club.boss, *map(club.person, "CDE")):
        await person.deal(WIN, "Stay")
    board = await club.ann.run("score")
    assert board.text.count("🥇") == 6
    await club.boss.confirm("blackjack-admin reset")
    await club.ann.deal(LOSS, "Stay")
    assert "🥇" not in (await club.ann.run("score")).text
    await club.boss.confirm("blackjack-admin reset")
    champions = await club.ann.run("champions")
    assert "`#1` **Ann** · -10" in champions.text and not champions.message.embeds[0].image
    assert champions.text.count("🥇") == 5 and "…1 more tied" in champions.text
