import pytest

WIN, LOSS = "10S 10C 10H 9D", "10S 10C 6H 9D"
WEEK = 7 * 86_400


async def test_a_weeks_podium_is_kept_whether_or_not_anyone_plays_on(club):
    assert "Nobody yet" in (await club.ann.run("champions")).text
    await club.ann.deal(WIN, "Stay", bet="50")
    await club.ben.deal(WIN, "Stay", bet="20")
    await club.wait(WEEK)
    await club.ann.deal(LOSS, "Stay")
    await club.ben.deal(WIN, "Stay", bet="70")
    await club.wait(3 * WEEK)
    champions = await club.boss.run("champions")
    newer, older = champions.text.split("\n\n")
    assert "🥇 **Ben** · +70\n🥈 **Ann** · -10" in newer and "🥇 **Ann** · +50\n🥈 **Ben** · +20" in older
    assert champions.message.embeds[0].image.url
    await club.ann.confirm("forget")
    await club.boss.run("blackjack-admin bar", player=club.ben)
    assert (await club.boss.run("champions")).text.count("Someone") == 4


async def test_what_happens_after_a_week_does_not_change_who_won_it(club):
    await club.ann.deal(WIN, "Stay")
    await club.ben.deal(LOSS, "Stay")
    await club.wait(WEEK)
    await club.ann.confirm("forget")
    assert "🥇 **Someone** · +10\n🥈 **Ben**" in (await club.ben.run("champions")).text


@pytest.mark.both_engines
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
