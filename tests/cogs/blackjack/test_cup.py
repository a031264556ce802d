"""The weekly cup, played with three hands in place of 25 where that makes no difference."""

import pytest

from bot.core import tournament as rules
from bot.service.game.contests import cup_closing
from tests.cogs.blackjack.test_tournament import LOSS, TIE, WIN, play, results

WEEK = 7 * 86_400
LUCKY = "10S 10C 2H 6D 10D"  # Staying on 12 against a ten is a mistake, but the dealer busts.


@pytest.fixture
async def people(club, monkeypatch):
    """Six members whose Discord accounts are older than this week."""
    monkeypatch.setattr(rules, "CUP_HANDS", 3)
    members = [club.ann, club.ben, club.boss, *map(club.person, ("Cleo", "Dev", "Eve"))]
    await club.wait(WEEK)
    return members


async def tried(club, person, *hands, **how):
    game = await person.run("cup")
    await play(club, person, game, *hands, **how)
    return game


async def test_a_try_is_25_hands_of_casino_that_can_be_left_and_taken_up_anywhere(club, cli):
    assert (await club.ann.run("cup")).refuses("made this week")
    await club.wait(WEEK)
    game = await club.ann.run("cup")
    assert game.private and "25 hands for 50" in game.text and club.ann.account is None
    await play(club, club.ann, game, WIN, move=None)
    assert "Hint" not in game.buttons and "Stack 1,950" in game.text
    await club.restart(down_seconds=86_400)
    game = await club.ann.run("cup", channel=club.other_channel)
    await club.ann.press(game, "Stay")
    assert game.layout == [["Standings"], ["Deal", "Review"]] and "24 hands left" in game.text
    assert "unfinished: 1 of 25" in (await club.ann.press(game, "Standings")).text
    await play(club, club.ann, game, *["AS 9C KH 7D"] * 24, move=None)
    again = await club.ann.run("cup")
    assert all(
        "You lead" in each.text and "3,850" in each.text and "Deal" not in each.buttons for each in (game, again)
    )
    assert club.ann.funds == (1_000, 0) and club.ann.account["wins"] == 0 and club.exported() == []
    assert len(club.exported("tournament_round")) == 25 and club.exported("tournament") == []


@pytest.mark.both_engines
async def test_the_week_closes_with_a_champion_and_a_sharpest_player(club, people, monkeypatch):
    monkeypatch.setattr(cup_closing, "PLACES_A_STEP", 2)
    ann, ben, boss, cleo, dev, eve = people
    await tried(club, eve, LUCKY, WIN, WIN)
    await tried(club, ann, LUCKY, WIN, TIE)
    for each in (ben, boss):
        await tried(club, each, WIN, WIN, TIE)
    await tried(club, cleo, "AS 9C KH 7D", "AS 9C KH 7D", move=None)
    left_open = await tried(club, dev, WIN, move=None)
    standings = await ann.press(await ann.run("score"), "Cup standings")
    assert standings.private and "Cleo" not in standings.text and "Sharpest: **Ben** · no mistakes" in standings.text
    assert "🥇 **Eve** · 2,150\n🥈 **Ben** · 2,100\n🥈 **Boss** · 2,100\n`#4` **Ann** (you)" in standings.text
    await club.restart(down_seconds=WEEK)

    # Cleo's 2,100 is no worse, but she did not finish.
    assert [each[:3] for each in results(club)] == [
        *((3, 2_150, 1), (3, 2_100, 2), (3, 2_100, 2), (3, 2_100, 4), (2, 2_100, 5), (1, 1_950, 6))
    ]
    assert club.exported("tournament")[0]["kind"] == "cup"
    champions = (await ann.run("champions")).text
    assert "Weekly cup" in champions and "🥇 **Eve** · 2,150" in champions and "Sharpest: **Ben**" in champions
    assert "**On the Podium**, **Cup Winner**" in (await eve.run("cup")).text
    assert "**Sharpest**, **On the Podium**" in (await ben.run("cup")).text
    assert "1 cup · 1 podium" in (await eve.run("stats")).text
    await dev.press(left_open, "Stay")
    assert "ended unfinished" in left_open.text and "Last week you were **#4** of 6" in (await ann.run("cup")).text


@pytest.mark.both_engines
async def test_leaving_gives_no_second_try_and_a_bar_or_a_reset_takes_the_place(club, people):
    ann, ben, boss, cleo, dev, _ = people
    stale = await ann.run("cup")
    for each in (ann, ben):
        await tried(club, each, WIN, WIN, WIN)
    for each in (cleo, dev):
        await tried(club, each, LOSS, move=None)
    await ann.confirm("forget")
    assert (await ann.run("cup")).refuses("had this week's try") and (await ann.press(stale, "Deal")).refuses("had")
    await boss.run("blackjack-admin bar", player=ben)
    await boss.confirm("blackjack-admin reset", player=cleo)
    assert "taken you out" in (await cleo.run("cup")).text
    await dev.confirm("break", length="day")
    assert (await dev.press(await dev.run("cup"), "Deal")).refuses("on a break")
    await club.wait(86_401)
    await boss.confirm("blackjack-admin reset")  # Neither a break nor a season costs the try.
    await tried(club, dev, TIE, TIE)
    await club.wait(WEEK)
    assert [each[:3] for each in results(club)] == [(3, 2_150, 1), (3, 1_950, 2), (3, 2_150, None), (1, 1_850, None)]
    assert "🥇 **Someone**" in (await dev.run("champions")).text
    assert (await ann.press(stale, "Deal")).refuses("is over") and "Deal" in (await ann.run("cup")).buttons


async def test_where_only_one_finished_the_second_has_no_medal_and_is_told_why(club, people):
    await tried(club, club.ann, LOSS, LOSS, LOSS)
    left_open = await tried(club, club.ben, WIN, move=None)
    assert "Only a finished try" in (await club.ann.press(await club.ann.run("cup"), "Standings")).text
    await club.restart(down_seconds=WEEK)
    await club.ben.press(left_open, "Stay")
    assert "Only a finished try" in left_open.text and "🥈" not in left_open.text
    assert (
        "Last week" not in (await club.ben.run("cup")).text and "🥇 **Ann**" in (await club.ben.run("champions")).text
    )


async def test_it_keeps_its_first_entrants_rules_and_purge_calls_it_off(club, people, cli):
    await club.ann.press(await club.ann.run("cup"), "Deal")  # Real cards, which `purge` can play out.
    await club.configure("Pays 3:2")
    assert "You win 75" in (await tried(club, club.ben, "AS 9C KH 7D", move=None)).text
    assert "weekly cup" in (await club.ben.run("history")).text
    await club.env.bot.close()
    assert cli("purge", str(club.guild.id), "--force").status == 0
    await club.restart()
    assert "Nobody has finished" in (await club.ann.press(await club.ann.run("cup"), "Standings")).text
    await tried(club, club.ann, WIN)
    assert len(club.exported("tournament_round")) == 3 and club.exported("tournament") == []
